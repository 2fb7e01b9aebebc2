// What the lists about sites, as they are now, say of an audit's entries. None of it is evidence, so none is stored.
import { dirname } from 'node:path';
import { changePasswordUrl } from '../../shared/change-password.ts';
import { SUGGESTION_CODES, SUGGESTION_WORDS, type SuggestionCode } from '../../shared/suggestions.ts';
import type { EntryDetail } from '../../shared/table.ts';
import { KINDS } from '../kinds/index.ts';
import { markReader } from '../series/marks.ts';
import { contentsOf } from '../sites/copies.ts';
import { hostOf, listedFor, offerFinder } from '../sites/matching.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { readEntries, readSites, rowsWithoutPasswords, type StoredEntry } from '../store/entries.ts';

export interface EntrySuggestion {
  entry: StoredEntry;
  code: SuggestionCode;
  isDismissed: boolean;
}

const HOLDS: Record<SuggestionCode, (entry: StoredEntry) => boolean> = {
  'second-factor': ({ hasOneTimeCode }) => hasOneTimeCode,
  passkey: ({ hasPasskey }) => hasPasskey === true,
};

/** By row, for the logins in use that have a password. */
export function allSuggestions(db: Db, audit: StoredAudit, only?: number[]): EntrySuggestion[] {
  if (!KINDS[audit.kind].hasEntries || audit.sample) return [];
  const directories = SUGGESTION_CODES.map((code) => ({
    code,
    sites: contentsOf(dirname(db.name), SUGGESTION_WORDS[code].list),
  }))
    .filter(({ sites }) => sites.length > 0)
    .map(({ code, sites }) => ({ code, isOffered: offerFinder(sites) }));
  if (directories.length === 0) return [];

  const offers = new Map(
    readSites(db, audit.number, only).flatMap(({ row, sites }) => {
      const codes = directories.flatMap(({ code, isOffered }) => (sites.some(isOffered) ? code : []));
      return codes.length > 0 ? [[row, codes] as const] : [];
    }),
  );
  if (offers.size === 0) return [];
  const others = readEntries(db, audit.number, rowsWithoutPasswords(db, audit.number));
  for (const { row } of others) offers.delete(row);
  // Some managers save a passkey or a code as an entry of its own, whose username we keep only if it is an address.
  const loginOf = ({ site, title }: StoredEntry, username: string): string =>
    `${hostOf(site || title)} ${username.toLowerCase()}`;
  const apart = Map.groupBy(
    others.filter(({ state }) => state !== 'trashed'),
    (entry) => loginOf(entry, entry.username),
  );
  const marks = markReader(db, audit);

  return readEntries(db, audit.number, [...offers.keys()]).flatMap((entry) => {
    if (entry.state !== 'active') return [];
    const holders = [entry, ...[entry.username, ''].flatMap((name) => apart.get(loginOf(entry, name)) ?? [])];
    const dismissed = marks.dismissedFor(entry);
    return (offers.get(entry.row) ?? [])
      .filter((code) => !holders.some(HOLDS[code]))
      .map((code) => ({ entry, code, isDismissed: dismissed.includes(code) }));
  });
}

export function openSuggestions(db: Db, audit: StoredAudit): EntrySuggestion[] {
  return allSuggestions(db, audit).filter(({ isDismissed }) => !isDismissed);
}

export function changePasswordPage(db: Db, site: string): EntryDetail['changePassword'] {
  const [listed] = listedFor(new Map(contentsOf(dirname(db.name), 'change-password-URLs')), site);
  const url = listed || changePasswordUrl(site)?.href;
  return url ? { url, isListed: Boolean(listed) } : null;
}
