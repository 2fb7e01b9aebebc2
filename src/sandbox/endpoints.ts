import type { IncomingHttpHeaders } from 'node:http';
import { isObject, type JsonObject } from '../core/sources/service/client/json.ts';
import { ADDRESSES_PER_REQUEST, type Endpoint } from '../core/sources/service/client/service.ts';
import { addressHash, type SandboxStore } from './data.ts';

export interface SandboxRequest {
  method: string;
  /** The path and query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface SandboxReply {
  status: number;
  /** Sent as JSON. */
  body?: unknown;
  /** Sent as it is, in place of `body`. */
  text?: string;
  headers?: Record<string, string>;
}

interface Route {
  endpoint: Endpoint;
  method: 'GET' | 'POST';
  answer(store: SandboxStore, query: URLSearchParams, body: string): SandboxReply;
}

const MAX_PAGE_SIZE = 1000;
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

export function errorReply(status: number, error: string): SandboxReply {
  return { status, body: { error } };
}

function fieldsOf(body: string): JsonObject {
  try {
    const value: unknown = JSON.parse(body);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

function passwords(store: SandboxStore, _: URLSearchParams, body: string): SandboxReply {
  const { partialSHA256 } = fieldsOf(body);
  if (typeof partialSHA256 !== 'string' || !/^[\da-f]{10}$/i.test(partialSHA256)) {
    return errorReply(400, 'partialSHA256 must be 10 hex characters.');
  }
  const candidates = store.candidates(partialSHA256.toLowerCase());
  return candidates.length > 0 ? { status: 200, body: { candidates } } : { status: 404 };
}

/** NaN for a value that is not ISO 8601. A time without a zone is UTC. */
function instant(text: string | null, fallback: number): number {
  if (text === null) return fallback;
  return ISO_DATE.test(text) ? Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text) : Number.NaN;
}

function addresses(store: SandboxStore, query: URLSearchParams): SandboxReply {
  const usernames = query.getAll('usernames');
  if (usernames.length === 0 || usernames.length > ADDRESSES_PER_REQUEST || usernames.includes('')) {
    return errorReply(400, `usernames must have 1 to ${ADDRESSES_PER_REQUEST} values.`);
  }
  const details = Number(query.get('includeExposureDetails'));
  if (!Number.isInteger(details)) return errorReply(400, 'includeExposureDetails must be an integer.');
  const start = instant(query.get('startDate'), -Infinity);
  const end = instant(query.get('endDate'), Infinity);
  if (Number.isNaN(start) || Number.isNaN(end))
    return errorReply(400, 'startDate and endDate must be ISO 8601.');

  function inRange(id: string): boolean {
    const exposure = store.exposure(id);
    const date = exposure?.dateAdded ?? exposure?.date;
    if (!date) return start === -Infinity && end === Infinity;
    return Date.parse(date) > start && Date.parse(date) < end;
  }

  const body = usernames.map((username) => {
    const hashed = /^[\da-f]{64}$/i.test(username);
    const ids = store
      .addressExposureIds(hashed ? username.toLowerCase() : addressHash(username))
      .filter(inRange);
    const exposures = details ? ids.map((id) => store.exposure(id) ?? { id }) : ids;
    return { [hashed ? 'usernameHash' : 'username']: username, count: exposures.length, exposures };
  });
  return { status: 200, body };
}

function pagingToken(offset: number): string {
  return Buffer.from(`offset:${offset}`).toString('base64url');
}

function offsetOf(token: string | null): number {
  return token === null ? 0 : Number(/^offset:(\d+)$/.exec(Buffer.from(token, 'base64url').toString())?.[1]);
}

function domains(store: SandboxStore, query: URLSearchParams): SandboxReply {
  const pageSize = Number(query.get('pageSize') ?? MAX_PAGE_SIZE);
  if (!Number.isInteger(pageSize) || pageSize < 1 || pageSize > MAX_PAGE_SIZE) {
    return errorReply(400, `pageSize must be from 1 to ${MAX_PAGE_SIZE}.`);
  }
  const offset = offsetOf(query.get('pagingToken'));
  if (Number.isNaN(offset)) return errorReply(400, 'pagingToken must come from an earlier reply.');
  const wanted = query.get('domain')?.toLowerCase();
  const wantedData = query.get('customData');
  const withWebhooks = ['true', '1'].includes(query.get('includeWebhookInfo') ?? '');
  const matching = store
    .domains()
    .filter(({ domain }) => wanted === undefined || domain.toLowerCase() === wanted)
    .filter(({ customData }) => wantedData === null || customData === wantedData);
  const end = offset + pageSize;
  const body = {
    count: matching.length,
    domains: matching
      .slice(offset, end)
      .map((entry) => (withWebhooks ? entry : { domain: entry.domain, customData: entry.customData })),
    pagingToken: end < matching.length ? pagingToken(end) : undefined,
  };
  return { status: 200, body };
}

function cards(store: SandboxStore, _: URLSearchParams, body: string): SandboxReply {
  const { partialCardNumber, includeRawMatchSource = false } = fieldsOf(body);
  if (typeof partialCardNumber !== 'string' || !/^\d{8}$/.test(partialCardNumber)) {
    return errorReply(400, 'partialCardNumber must be a string of 8 digits.');
  }
  if (typeof includeRawMatchSource !== 'boolean')
    return errorReply(400, 'includeRawMatchSource must be a boolean.');
  const cardsFound = store.cards(partialCardNumber).map(({ cardNumber, exposureIds, rawMatchSource }) => ({
    cardNumber,
    exposures: exposureIds.map((exposureID) => ({ exposureID })),
    rawMatchSource: includeRawMatchSource
      ? (rawMatchSource ?? `${cardNumber}|09/29|000|A N OTHER`)
      : undefined,
  }));
  return { status: 200, body: { cardsFound } };
}

function exposures(store: SandboxStore, query: URLSearchParams): SandboxReply {
  const id = query.get('id');
  if (!id) return errorReply(400, 'id is required.');
  const body = store.exposure(id);
  return body ? { status: 200, body } : { status: 404 };
}

export const ROUTES: ReadonlyMap<string, Route> = new Map<string, Route>([
  ['/v1/passwords', { endpoint: 'passwords', method: 'POST', answer: passwords }],
  ['/v1/exposures-for-usernames', { endpoint: 'addresses', method: 'GET', answer: addresses }],
  ['/v1/breach-monitoring-for-domains', { endpoint: 'domains', method: 'GET', answer: domains }],
  ['/v1/payment-card-exposures', { endpoint: 'cards', method: 'POST', answer: cards }],
  ['/v1/exposure-details', { endpoint: 'exposures', method: 'GET', answer: exposures }],
]);
