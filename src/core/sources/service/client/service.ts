import { hash } from 'node:crypto';
import type { DateRange, Exposure } from '../../../../shared/exposures.ts';
import type { PendingReason } from '../../../../shared/reasons.ts';
import type { Timing } from './timing.ts';

export interface Account {
  /** With or without `/v1`; HTTPS unless loopback. */
  baseUrl: string;
  apiKey: string;
  apiSecret: string;
}

export interface ServiceOptions {
  /** The most look-ups in flight at once. During an outage, probes with public values come on top. */
  concurrency: number;
  /** The system's proxy for this address, used when no proxy variable is set. */
  proxyUrl?: string;
  /** Ends every request and every wait, with the reason `cancelled`. */
  signal?: AbortSignal;
  /** Shorter waits, for tests: see `scaledTiming`. */
  timing?: Partial<Timing>;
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

/** The sandbox puts this header on every reply. */
export const SANDBOX_HEADER = 'x-exposure-audit-sandbox';

export interface Reply<Value> {
  /** Null for a 404. A mistyped address answers 404 to everything, so the caller decides what it proves. */
  value: Value | null;
  /** The reply carried the sandbox's header. */
  sandbox: boolean;
}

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

/** The five endpoints. Each call waits its turn, retries within bounds, and rejects only with a `ServiceFailure`. */
export interface Service {
  timing: Timing;
  /**
   * `wanted` is never sent. A reply with a candidate that cannot be read is a fault, unless it holds
   * all of these full hashes.
   */
  passwordCandidates(prefix: string, wanted?: string[]): Promise<Reply<PasswordCandidate[]>>;
  /** Up to 50 hashes. The map is keyed by lowercase hash and lacks any that the reply left out. */
  addressExposures(
    hashes: string[],
    options?: DateRange & { includeExposureDetails?: boolean },
  ): Promise<Reply<Map<string, AddressExposures>>>;
  domainPage(query: DomainQuery): Promise<Reply<DomainPage>>;
  exposedCards(prefix: string, options?: { includeRawMatchSource?: boolean }): Promise<Reply<CardReply>>;
  exposure(id: string): Promise<Reply<Exposure>>;
  /** Requests sent so far, retries and probes included. */
  requestCounts(): Record<Endpoint, number>;
  /** Probes that the client has sent by itself, during outages. */
  probesSent(): number;
  close(): Promise<void>;
}

/** How far a failure reaches. Once an endpoint or the service is given up on, later calls fail at once. */
export type FailureReach = 'request' | 'endpoint' | 'service';

export class ServiceFailure extends Error {
  readonly reason: PendingReason;
  readonly reach: FailureReach;

  constructor(reason: PendingReason, reach: FailureReach) {
    super(reason);
    this.name = 'ServiceFailure';
    this.reason = reason;
    this.reach = reach;
  }
}
