import { hash } from 'node:crypto';
import type { DateRange, Exposure } from '../../../../shared/exposures.ts';
import type { Reply } from '../../http/api.ts';
import type { HttpClient } from '../../http/client.ts';

export interface Account {
  /** With or without `/v1`; HTTPS unless loopback. */
  baseUrl: string;
  apiKey: string;
  apiSecret: string;
}

export const ENDPOINTS = ['passwords', 'addresses', 'domains', 'cards', 'exposures'] as const;
export type Endpoint = (typeof ENDPOINTS)[number];

export const ADDRESSES_PER_REQUEST = 50;

/** Public values that show whether the service works, and say nothing of the user's own. */
export const PROBES = {
  passwordPrefix: hash('sha256', 'password').slice(0, 10),
  addressHash: hash('sha256', 'probe@exposure-audit.example'),
  cardPrefix: '41111111',
};

export interface PasswordCandidate {
  /** Lowercase hex. */
  sha256: string;
  revealedInExposure: boolean;
  exposureCount: number;
}

export interface ExposedCard {
  cardNumber: string;
  exposureIds: string[];
  /** Only when asked for; dropped if it arrives anyway. */
  rawMatchSource?: string;
}

export interface CardReply {
  cards: ExposedCard[];
  /** False when an entry could not be read, so that a card which is not in `cards` may still be exposed. */
  isWhole: boolean;
}

export type AddressQuery = DateRange & { includeExposureDetails?: boolean };

export interface AddressExposures {
  exposureIds: string[];
  /** Only when asked for. */
  exposures?: Exposure[];
}

export interface DomainSubscription {
  domain: string;
  customData?: string;
  webhookID?: string;
  webhookURL?: string;
}

export interface DomainQuery {
  domain?: string;
  customData?: string;
  includeWebhookInfo?: boolean;
  pageSize?: number;
  pagingToken?: string;
}

export interface DomainPage {
  count: number;
  domains: DomainSubscription[];
  pagingToken?: string;
}

/** The five endpoints. Each call retries within bounds, and rejects only with a `ServiceFailure`. */
export interface Service extends Omit<HttpClient, 'request'> {
  /**
   * `wanted` is never sent. A reply with a candidate that cannot be read is a fault, unless it holds
   * all of these full hashes.
   */
  passwordCandidates(prefix: string, wanted?: string[]): Promise<Reply<PasswordCandidate[]>>;
  /** Up to 50 hashes. The map is keyed by lowercase hash and lacks any that the reply left out. */
  addressExposures(hashes: string[], query?: AddressQuery): Promise<Reply<Map<string, AddressExposures>>>;
  domainPage(query: DomainQuery): Promise<Reply<DomainPage>>;
  exposedCards(prefix: string, options?: { includeRawMatchSource?: boolean }): Promise<Reply<CardReply>>;
  exposure(id: string): Promise<Reply<Exposure>>;
}
