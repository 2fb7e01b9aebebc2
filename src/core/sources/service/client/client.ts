// The service's five endpoints: what each call sends, and which reader takes its reply.
import { ServiceFailure, type Call, type ClientOptions } from '../../http/api.ts';
import { createHttpClient } from '../../http/client.ts';
import { normaliseBaseUrl } from './base-url.ts';
import {
  readAddresses,
  readCandidates,
  readCards,
  readDomainPage,
  readExposure,
  SHA256_HEX,
} from './replies.ts';
import {
  type Account,
  type AddressExposures,
  type AddressQuery,
  ADDRESSES_PER_REQUEST,
  type CardReply,
  type DomainPage,
  type DomainQuery,
  type PasswordCandidate,
  PROBES,
  type Service,
} from './service.ts';

/** Throws a `UserError` for a service or proxy address that cannot be used. Sends nothing until asked. */
export function createService({ baseUrl, apiKey, apiSecret }: Account, options: ClientOptions): Service {
  const authorization = `Basic ${Buffer.from(`${apiKey}:${apiSecret}`).toString('base64')}`;
  const client = createHttpClient(
    {
      url: `${normaliseBaseUrl(baseUrl)}/v1`,
      headers: { authorization, accept: 'application/json' },
      // On two endpoints in turn, so that one broken endpoint is not taken for a dead service.
      probe: (count) =>
        count % 2 === 0 ? passwordCall(PROBES.passwordPrefix) : addressCall([PROBES.addressHash]),
    },
    options,
  );
  return {
    ...client,
    passwordCandidates: async (prefix, wanted) => client.request(passwordCall(prefix, wanted)),
    addressExposures: async (hashes, query) => client.request(addressCall(hashes, query)),
    domainPage: (query) => client.request(domainCall(query)),
    exposedCards: async (prefix, query) => client.request(cardCall(prefix, query?.includeRawMatchSource)),
    exposure: (id) =>
      client.request({
        endpoint: 'exposures',
        path: withQuery('/exposure-details', [['id', id]]),
        read: (body) => readExposure(body.toString(), id),
      }),
  };
}

/** Stops a caller's mistake from sending a whole password hash, a plain address or a whole card number. */
function sendOnlyIf(allowed: boolean): void {
  if (!allowed) throw new ServiceFailure('interrupted', 'request');
}

function withQuery(path: string, parameters: [string, string | number | boolean | undefined][]): string {
  const given = parameters.flatMap(([name, value]) =>
    value ? `${name}=${encodeURIComponent(String(value).toWellFormed())}` : [],
  );
  return given.length > 0 ? `${path}?${given.join('&')}` : path;
}

function passwordCall(prefix: string, wanted?: string[]): Call<PasswordCandidate[]> {
  const partialSHA256 = prefix.toLowerCase();
  sendOnlyIf(/^[\da-f]{10}$/.test(partialSHA256));
  return {
    endpoint: 'passwords',
    path: '/passwords',
    body: JSON.stringify({ partialSHA256 }),
    read: (body) => readCandidates(body.toString(), partialSHA256, wanted),
  };
}

function addressCall(
  hashes: string[],
  { since, until, includeExposureDetails = false }: AddressQuery = {},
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
    canSplit: includeExposureDetails,
    read: (body) => readAddresses(body.toString(), asked, includeExposureDetails),
  };
}

function domainCall(query: DomainQuery): Call<DomainPage> {
  const names = ['domain', 'customData', 'pageSize', 'pagingToken', 'includeWebhookInfo'] as const;
  return {
    endpoint: 'domains',
    path: withQuery(
      '/breach-monitoring-for-domains',
      names.map((name) => [name, query[name]]),
    ),
    read: (body) => readDomainPage(body.toString(), query.includeWebhookInfo ?? false, query.domain),
  };
}

function cardCall(prefix: string, includeRawMatchSource = false): Call<CardReply> {
  sendOnlyIf(/^\d{8}$/.test(prefix));
  return {
    endpoint: 'cards',
    path: '/payment-card-exposures',
    body: JSON.stringify({
      partialCardNumber: prefix,
      ...(includeRawMatchSource && { includeRawMatchSource }),
    }),
    read: (body) => readCards(body.toString(), prefix, includeRawMatchSource),
  };
}
