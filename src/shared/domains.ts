export interface MonitoredDomain {
  domain: string;
  customData: string | null;
  webhookId: string | null;
  /** Only the host: the rest of a webhook's URL can hold a token. */
  webhookHost: string | null;
}

export interface DomainListing {
  domains: MonitoredDomain[];
  fetchedAt: string;
  /** The service was not asked or did not answer, so this is the last saved listing. */
  saved: boolean;
  demo: boolean;
}

export interface DomainCheck {
  domain: string;
  monitored: boolean;
  subscription: MonitoredDomain | null;
  demo: boolean;
}

/** The organisation's email domains in an audit, without public mail providers. */
export interface DomainCoverage {
  /** `monitored` is null when there is no listing to go by. */
  domains: { domain: string; addresses: number; exposed: number; monitored: boolean | null }[];
  listedAt: string | null;
}

/** A domain that is in the latest audit of some series, or that the service monitors, or both. */
export interface OwnDomain extends Pick<MonitoredDomain, 'domain' | 'customData' | 'webhookHost'> {
  /** Each address is counted once, however many series hold it. */
  addresses: number;
  exposed: number;
  /** The addresses with no answer in any of the audits, or skipped. They may be exposed too. */
  notChecked: number;
  series: string[];
  /** Null when there is no listing to go by. */
  monitored: boolean | null;
}
