// What the lists about sites, as they are now, say of an audit's entries. None of it is evidence, so none is stored.
import { dirname } from 'node:path';
import { changePasswordUrl } from '../../shared/change-password.ts';
import { takes } from '../../shared/kinds.ts';
import {
  SUGGESTION_CODES,
  SUGGESTION_WORDS,
  type Suggestion,
  type SuggestionCode,
} from '../../shared/suggestions.ts';
import type { EntryDetail } from '../../shared/table.ts';
import { markReader } from '../series/marks.ts';
import { contentsOf } from '../sites/copies.ts';
import { domainsOf, listedFor, offerFinder } from '../sites/matching.ts';
import { SAMPLE_DIRECTORIES } from '../sites/sample-directories.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { readEntries, readLogins, rowsWithoutPasswords, type StoredEntry } from '../store/entries.ts';
import { labelOf } from '../store/item-rows.ts';
import { readMarks } from '../store/marks.ts';

type Holder = Pick<StoredEntry, 'hasOneTimeCode' | 'hasPasskey'>;

const HOLDS: Record<SuggestionCode, (entry: Holder) => boolean> = {
  'second-factor': ({ hasOneTimeCode }) => hasOneTimeCode,
  passkey: ({ hasPasskey }) => hasPasskey === true,
};

/** The suggestions for the logins in use that have a password, by row, the dismissed ones too. */
export function allSuggestions(
  db: Db,
  audit: StoredAudit,
  only?: number[],
): (Suggestion & { isDismissed: boolean })[] {
  if (!takes(audit.kind, 'site-lists')) return [];
  const directories = SUGGESTION_CODES.map((code) => ({
    code,
    sites: audit.sample
      ? SAMPLE_DIRECTORIES[SUGGESTION_WORDS[code].list]
      : contentsOf(dirname(db.name), SUGGESTION_WORDS[code].list),
  }))
    .filter(({ sites }) => sites.length > 0)
    .map(({ code, sites }) => ({ code, isOffered: offerFinder(sites) }));
  if (directories.length === 0) return [];

  const others = readEntries(db, audit.number, rowsWithoutPasswords(db, audit.number));
  const passedOver = new Set(others.map(({ row }) => row));
  const offered = readLogins(db, audit.number, only).flatMap((login) => {
    const { row, title, sites, isArchived } = login;
    const domains = isArchived || passedOver.has(row) ? [] : sites.map(domainsOf);
    return directories
      .filter(({ code, isOffered }) => !HOLDS[code](login) && domains.some(isOffered))
      .map(({ code }) => ({ row, label: labelOf({ label: title, row }), code, isDismissed: false }));
  });

  // Some managers save a passkey or a code as an entry of its own, whose username we keep only if it is an address.
  const loginOf = ({ site, title }: StoredEntry, username: string): string =>
    `${domainsOf(site || title)[0]} ${username.toLowerCase()}`;
  const holders = others.filter(
    (entry) => entry.state !== 'trashed' && (entry.hasOneTimeCode || entry.hasPasskey),
  );
  const apart = Map.groupBy(holders, (entry) => loginOf(entry, entry.username));
  if (
    apart.size === 0 &&
    !readMarks(db, audit)
      .values()
      .some(({ dismissed }) => dismissed)
  )
    return offered;

  const marks = markReader(db, audit);
  const entries = new Map(
    readEntries(
      db,
      audit.number,
      offered.map(({ row }) => row),
    ).map((entry) => [entry.row, entry]),
  );
  return offered.flatMap((suggestion) => {
    const entry = entries.get(suggestion.row) as StoredEntry;
    const isHeld = [entry.username, ''].some((name) =>
      apart.get(loginOf(entry, name))?.some(HOLDS[suggestion.code]),
    );
    return isHeld ? [] : { ...suggestion, isDismissed: marks.dismissedFor(entry).includes(suggestion.code) };
  });
}

export function openSuggestions(db: Db, audit: StoredAudit): Suggestion[] {
  return allSuggestions(db, audit).flatMap(({ row, label, code, isDismissed }) =>
    isDismissed ? [] : { row, label, code },
  );
}

export function changePasswordPage(db: Db, site: string): EntryDetail['changePassword'] {
  const [listed] = listedFor(new Map(contentsOf(dirname(db.name), 'change-password-URLs')), domainsOf(site));
  const url = listed || changePasswordUrl(site)?.href;
  return url ? { url, isListed: Boolean(listed) } : null;
}
