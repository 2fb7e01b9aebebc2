// What callers of the HTTP client see. It is apart from the client so that importing it does not load undici.
import type { PendingReason } from '../../../shared/reasons.ts';
import type { Timing } from './timing.ts';

/** The sandbox puts this header on every reply. */
export const SANDBOX_HEADER = 'x-exposure-audit-sandbox';

/** Plain HTTP is accepted only for these. `URL` has already rewritten their other spellings, such as `127.1`. */
export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}

/** A mirror's address: HTTPS or loopback, with no user name or query. Undefined for any other text. */
export function plainUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  const isSafe = url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url));
  return url && isSafe && url.href === url.origin + url.pathname ? url : undefined;
}

export interface ClientOptions {
  /** How many connections to open. Keep to as many requests at once, since one that waits for a connection can time out. */
  concurrency: number;
  /** The system's proxy for this address, used when no proxy variable is set. */
  proxyUrl?: string;
  /** Ends every request and every wait, with the reason `cancelled`. */
  signal?: AbortSignal;
  /** The most requests to send, retries and probes included. Those in flight at the limit are still answered. */
  maxRequests?: number;
  /** Called as each request is sent. */
  onRequest?: () => void;
  /** Shorter waits, for tests: see `scaledTiming`. */
  timing?: Partial<Timing>;
}

/** What one request sends, and how its 200 is read. One with a body is a POST of JSON. */
export interface Call<Value> {
  /** Requests with the same name here are given up on together when their route is broken. */
  endpoint: string;
  path: string;
  body?: string;
  headers?: Record<string, string>;
  /** The caller can ask for less, so a reply that is too large fails at once, as `too-large`. */
  canSplit?: boolean;
  /** Throws on a reply that cannot be trusted, which is then retried. */
  read(body: Buffer, etag: string | undefined): Value;
  /** The value of a 304, for a conditional request. */
  notModified?: Value;
}

export interface Reply<Value> {
  /** Null for a 404. A broken route answers 404 too, so the caller decides what it proves. */
  value: Value | null;
  /** The reply carried the sandbox's header. */
  sandbox: boolean;
}

/** What was given up on. Once it is an endpoint or the service, later calls to it fail at once. */
export type FailureScope = 'request' | 'endpoint' | 'service';

export class ServiceFailure extends Error {
  readonly reason: PendingReason;
  readonly scope: FailureScope;

  constructor(reason: PendingReason, scope: FailureScope) {
    super(reason);
    this.name = 'ServiceFailure';
    this.reason = reason;
    this.scope = scope;
  }
}
