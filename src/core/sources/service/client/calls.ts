import type { Exposure } from '../../../../shared/exposures.ts';
import {
  readAddresses,
  readCandidates,
  readCards,
  readDomainPage,
  readExposure,
  SHA256_HEX,
} from './replies.ts';
import {
  type AddressExposures,
  ADDRESSES_PER_REQUEST,
  type CardReply,
  type DomainPage,
  type DomainQuery,
  type Endpoint,
  type PasswordCandidate,
  PROBES,
  type Service,
  ServiceFailure,
} from './service.ts';

/** What one look-up sends, and how its 200 is read. One with a body is a POST. */
export interface Call<Value> {
  endpoint: Endpoint;
  path: string;
  body?: string;
  read(body: string): Value;
}

/** The last guard against a caller's slip sending a whole hash, address or card number. */
function sendOnlyIf(allowed: boolean): void {
  if (!allowed) throw new ServiceFailure('interrupted', 'request');
}

function withQuery(path: string, parameters: [string, string | number | boolean | undefined][]): string {
  const given = parameters.flatMap(([name, value]) =>
    value ? `${name}=${encodeURIComponent(String(value).toWellFormed())}` : [],
  );
  return given.length > 0 ? `${path}?${given.join('&')}` : path;
}

export function passwordCall(prefix: string, wanted?: string[]): Call<PasswordCandidate[]> {
  const partialSHA256 = prefix.toLowerCase();
  sendOnlyIf(/^[\da-f]{10}$/.test(partialSHA256));
  return {
    endpoint: 'passwords',
    path: '/passwords',
    body: JSON.stringify({ partialSHA256 }),
    read: (body) => readCandidates(body, partialSHA256, wanted),
  };
}

export function addressCall(
  hashes: string[],
  { since, until, includeExposureDetails = false }: Parameters<Service['addressExposures']>[1] = {},
): Call<Map<string, AddressExposures>> {
  const asked = hashes.map((text) => text.toLowerCase());
  sendOnlyIf(asked.length > 0 && asked.length <= ADDRESSES_PER_REQUEST);
  sendOnlyIf(asked.every((text) => SHA256_HEX.test(text)));
  return {
    endpoint: 'addresses',
    path: withQuery('/exposures-for-usernames', [
      ...asked.map((text): [string, string] => ['usernames', text]),
      ['includeExposureDetails', Number(includeExposureDetails)],
      ['startDate', since],
      ['endDate', until],
    ]),
    read: (body) => readAddresses(body, asked, includeExposureDetails),
  };
}

export function domainCall(query: DomainQuery): Call<DomainPage> {
  const names = ['domain', 'customData', 'pageSize', 'pagingToken', 'includeWebhookInfo'] as const;
  return {
    endpoint: 'domains',
    path: withQuery(
      '/breach-monitoring-for-domains',
      names.map((name) => [name, query[name]]),
    ),
    read: (body) => readDomainPage(body, query.includeWebhookInfo ?? false, query.domain),
  };
}

export function cardCall(prefix: string, includeRawMatchSource = false): Call<CardReply> {
  sendOnlyIf(/^\d{8}$/.test(prefix));
  return {
    endpoint: 'cards',
    path: '/payment-card-exposures',
    body: JSON.stringify({
      partialCardNumber: prefix,
      ...(includeRawMatchSource && { includeRawMatchSource }),
    }),
    read: (body) => readCards(body, prefix, includeRawMatchSource),
  };
}

export function exposureCall(id: string): Call<Exposure> {
  return {
    endpoint: 'exposures',
    path: withQuery('/exposure-details', [['id', id]]),
    read: (body) => readExposure(body, id),
  };
}

/** On two endpoints in turn, so that one broken endpoint is not taken for a dead service. */
export function probeCall(turn: number): Call<unknown> {
  return turn % 2 === 0 ? passwordCall(PROBES.passwordPrefix) : addressCall([PROBES.addressHash]);
}
