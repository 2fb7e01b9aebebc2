// Each reader throws on a reply that it cannot trust. A list with an element that cannot be read may show a match,
// but never that there is none, since that element may be the match.
import { hash } from 'node:crypto';
import type { Exposure } from '../../../../shared/exposures.ts';
import {
  asList,
  asObject,
  isObject,
  type JsonObject,
  malformed,
  optionalCount,
  optionalText,
  parseJson,
} from './json.ts';
import type {
  AddressExposures,
  CardReply,
  DomainPage,
  DomainSubscription,
  ExposedCard,
  PasswordCandidate,
} from './service.ts';

export const SHA256_HEX = /^[\da-f]{64}$/;
const RECORD_FIELDS = ['title', 'entries', 'date', 'category', 'passwordType', 'exposedData', 'dateAdded'];

/** A gateway or a failing service can put an error beside an empty list, under a 200. */
function hasError({ error, errors }: JsonObject): boolean {
  return [error, errors].flat().some(Boolean);
}

export function readCandidates(body: string, prefix: string, wanted?: string[]): PasswordCandidate[] {
  const reply = asObject(parseJson(body));
  let isPartial = hasError(reply);
  const candidates = new Map<string, PasswordCandidate>();
  for (const element of asList(reply.candidates)) {
    const fields = isObject(element) ? element : {};
    const sha256 = optionalText(fields.sha256)?.toLowerCase() ?? '';
    if (!SHA256_HEX.test(sha256) || !sha256.startsWith(prefix)) {
      isPartial = true;
      continue;
    }
    const earlier = candidates.get(sha256);
    candidates.set(sha256, {
      sha256,
      revealedInExposure: fields.revealedInExposure !== false || earlier?.revealedInExposure === true,
      exposureCount: Math.max(optionalCount(fields.exposureCount) ?? 0, earlier?.exposureCount ?? 0),
    });
  }
  if (isPartial && !wanted?.every((sha256) => candidates.has(sha256))) malformed();
  return [...candidates.values()];
}

function exposureId(element: unknown): string | undefined {
  return optionalText(isObject(element) ? (element.exposureID ?? element.id) : element);
}

function keepCardDigits(key: string, value: unknown, context?: { source?: string }): unknown {
  return key === 'cardNumber' && typeof value === 'number' ? context?.source : value;
}

function cardElements(body: string, reply: JsonObject): unknown[] {
  const elements = asList(reply.cardsFound);
  // An unquoted number loses digits beyond 2^53. A reviver sees the source, but is several times slower.
  const unquoted = elements.some((element) => isObject(element) && typeof element.cardNumber === 'number');
  return unquoted ? asList(asObject(parseJson(body, keepCardDigits)).cardsFound) : elements;
}

export function readCards(body: string, prefix: string, includeRawMatchSource: boolean): CardReply {
  const reply = asObject(parseJson(body));
  const elements = cardElements(body, reply);
  if (hasError(reply) && elements.length === 0) malformed();
  const cards = elements.filter(isObject).flatMap((fields): ExposedCard | [] => {
    const cardNumber = optionalText(fields.cardNumber)?.replaceAll(/[ -]/g, '') ?? '';
    if (!/^\d{12,19}$/.test(cardNumber) || !cardNumber.startsWith(prefix)) return [];
    // The number alone makes the match, so exposures that cannot be read do not undo it.
    const exposures: unknown[] = Array.isArray(fields.exposures) ? fields.exposures : [];
    const exposureIds = exposures.map(exposureId).filter((id) => id !== undefined);
    if (!includeRawMatchSource) return { cardNumber, exposureIds };
    const [rawMatchSource] = [fields, ...exposures.filter(isObject)].flatMap(
      (holder) => optionalText(holder.rawMatchSource) ?? [],
    );
    return { cardNumber, exposureIds, rawMatchSource };
  });
  return { cards, isWhole: cards.length === elements.length && !hasError(reply) };
}

function optionalDate(value: unknown): string | null {
  return typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value) && !Number.isNaN(Date.parse(value))
    ? value
    : null;
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.flatMap((element) => optionalText(element) ?? []) : [];
}

function toExposure(id: string, fields: JsonObject): Exposure {
  return {
    id,
    title: optionalText(fields.title) ?? 'Untitled exposure',
    entries: optionalCount(fields.entries) ?? null,
    date: optionalDate(fields.date),
    category: optionalText(fields.category) ?? 'Unspecified',
    source: optionalText(fields.source) ?? 'Unspecified',
    passwordType: optionalText(fields.passwordType) ?? 'Unspecified',
    exposedData: texts(fields.exposedData),
    dateAdded: optionalDate(fields.dateAdded),
    sourceURLs: texts(fields.sourceURLs),
    domainsAffected: optionalCount(fields.domainsAffected) ?? null,
    sourceFileCount: optionalCount(fields.sourceFileCount) ?? null,
  };
}

function recordFieldCount(fields: JsonObject): number {
  return RECORD_FIELDS.filter((name) => name in fields).length;
}

export function readExposure(body: string, id: string): Exposure {
  const fields = asObject(parseJson(body));
  const echoed = exposureId(fields);
  // Without an ID, one field is too little: an error document has a title too.
  const isTheRecord = echoed ? echoed.toLowerCase() === id.toLowerCase() : recordFieldCount(fields) > 1;
  return isTheRecord ? toExposure(id, fields) : malformed();
}

function entryHashes(entry: JsonObject): string[] {
  const names = texts([entry.usernameHash, entry.username]).map((name) => name.trim().toLowerCase());
  if (names.length === 0) malformed();
  return names.map((name) => (SHA256_HEX.test(name) ? name : hash('sha256', name)));
}

function toAddressExposures(elements: unknown[], withDetails: boolean): AddressExposures {
  const ids = new Set<string>();
  const records = new Map<string, Exposure>();
  for (const element of elements) {
    const id = exposureId(element) ?? malformed();
    ids.add(id);
    if (withDetails && isObject(element) && recordFieldCount(element) > 0) {
      records.set(id, toExposure(id, element));
    }
  }
  return { exposureIds: [...ids], ...(withDetails && { exposures: [...records.values()] }) };
}

export function readAddresses(
  body: string,
  asked: string[],
  withDetails: boolean,
): Map<string, AddressExposures> {
  const listed = new Map<string, { elements: unknown[]; count: number }>();
  for (const element of asList(parseJson(body))) {
    const entry = asObject(element);
    const count = optionalCount(entry.count);
    const elements = asList(entry.exposures ?? (count === 0 ? [] : undefined));
    const key = entryHashes(entry).find((candidate) => asked.includes(candidate));
    if (key === undefined || (elements.length === 0 && hasError(entry))) continue;
    const earlier = listed.get(key) ?? { elements: [], count: 0 };
    listed.set(key, { elements: earlier.elements.concat(elements), count: earlier.count + (count ?? 0) });
  }
  const answers = new Map<string, AddressExposures>();
  for (const [key, { elements, count }] of listed) {
    // An entry that counts exposures and lists none has not answered.
    if (elements.length > 0 || count === 0) answers.set(key, toAddressExposures(elements, withDetails));
  }
  return answers;
}

function toSubscription(element: unknown, withWebhooks: boolean): DomainSubscription {
  const fields = isObject(element) ? element : { domain: element };
  const subscription: DomainSubscription = { domain: optionalText(fields.domain) ?? malformed() };
  const extras = withWebhooks
    ? (['customData', 'webhookID', 'webhookURL'] as const)
    : (['customData'] as const);
  for (const name of extras) {
    const value = optionalText(fields[name]);
    if (value !== undefined) subscription[name] = value;
  }
  return subscription;
}

export function readDomainPage(body: string, withWebhooks: boolean, askedDomain?: string): DomainPage {
  const page = asObject(parseJson(body));
  const count = optionalCount(page.count);
  if (hasError(page)) malformed();
  // For one domain, the count alone is an answer.
  const needsNoList = askedDomain ? count !== undefined : count === 0;
  const domains = asList(page.domains ?? (needsNoList ? [] : undefined)).map((element) =>
    toSubscription(element, withWebhooks),
  );
  const pagingToken = page.pagingToken ?? '';
  // Passing over a token of another type would end the listing early.
  if (typeof pagingToken !== 'string') malformed();
  return { count: count ?? domains.length, domains, ...(pagingToken && { pagingToken }) };
}
