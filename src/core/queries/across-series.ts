// Questions put to the latest audits of all series at once.
import type { ExposedCounts, SearchResults, SeriesEntry, SharedPassword } from '../../shared/overview.ts';
import { worse, worstFirst } from '../../shared/verdicts.ts';
import { loginHost } from '../kinds/vault/sites.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { itemId, itemsOf, labelOf, VERDICT_CODE, verdictOf } from '../store/item-rows.ts';

const MOST_FOUND = 500;

interface EntryRow extends Pick<SeriesEntry, 'row' | 'label' | 'site' | 'username'> {
  audit: number;
  verdict: number;
}

/** The items of the audits whose numbers are in the JSON array `:audits`. */
const ITEMS = `(SELECT value FROM json_each(:audits)) AS chosen CROSS JOIN items ON ${itemsOf('chosen.value')}`;

function numbersOf(audits: StoredAudit[]): { audits: string } {
  return { audits: JSON.stringify(audits.map(({ number }) => number)) };
}

function entryReader(audits: StoredAudit[]): (row: EntryRow) => SeriesEntry {
  const byNumber = new Map(audits.map((audit) => [audit.number, audit]));
  return ({ audit, row, label, site, username, verdict }) => {
    const { series, id } = byNumber.get(audit) as StoredAudit;
    return {
      series,
      auditId: id,
      row,
      label: labelOf({ label, row }),
      site,
      username,
      verdict: verdictOf(verdict),
    };
  };
}

export function exposedCounts(db: Db, audits: StoredAudit[]): ExposedCounts {
  const counts = db
    .prepare<{ audits: string }, [string, number]>(
      // An address's key is the same under any data key, and its fingerprint is not.
      // The last two conditions are the index's own, which SQLite needs to see before it will use it.
      `SELECT kind, count(DISTINCT iif(kind = 'email', key, fingerprint)) FROM items INDEXED BY items_by_verdict
      WHERE audit IN (SELECT value FROM json_each(:audits)) AND verdict = ${VERDICT_CODE.exposed}
        AND verdict != ${VERDICT_CODE['not-found']} AND card_lookup IS NULL GROUP BY kind`,
    )
    .raw()
    .all(numbersOf(audits));
  return { password: 0, email: 0, card: 0, ...Object.fromEntries(counts) };
}

/** Entries that give the same text are one login. One with nothing to name it may be any. */
function loginOf({ audit, row, label, site, username }: EntryRow): string {
  return `${loginHost(site) || label.toLowerCase() || `${audit}:${row}`}\n${username.toLowerCase()}`;
}

/** Worst first. Fingerprints under different data keys never match. */
export function sharedPasswords(db: Db, vaults: StoredAudit[]): SharedPassword[] {
  if (vaults.length < 2) return [];
  const rows = db
    .prepare<{ audits: string }, EntryRow & { password: string }>(
      `WITH shared AS (
        SELECT fingerprint, json_group_array(items.id) AS ids FROM ${ITEMS} WHERE kind = 'password' AND fingerprint IS NOT NULL
        GROUP BY fingerprint HAVING min(audit) != max(audit))
      SELECT hex(shared.fingerprint) AS password, items.audit, items.row, label, verdict, site, username
      FROM shared, json_each(ids) AS holder CROSS JOIN items ON items.id = holder.value
        CROSS JOIN entries ON entries.audit = items.audit AND entries.row = items.row`,
    )
    .all(numbersOf(vaults));
  const toEntry = entryReader(vaults);
  return [...Map.groupBy(rows, ({ password }) => password).values()]
    .filter((holders) => new Set(holders.map(loginOf)).size > 1)
    .map((holders) => {
      const entries = holders.map(toEntry);
      return { verdict: entries.map(({ verdict }) => verdict).reduce(worse), entries };
    })
    .sort(
      (first, second) =>
        worstFirst(first.verdict, second.verdict) || second.entries.length - first.entries.length,
    );
}

/** Entries by title, site or any of their addresses, and the addresses of lists. */
export function searchEntries(
  db: Db,
  vaults: StoredAudit[],
  lists: StoredAudit[],
  text: string,
): SearchResults {
  // In JavaScript, since SQLite folds the case of ASCII letters alone.
  const wanted = text.trim().toLowerCase();
  db.function('is_wanted', (value: string) => Number(value.toLowerCase().includes(wanted)));
  const entries = db.prepare<{ audits: string }, EntryRow>(
    `SELECT audit, row, title AS label, site, username FROM entries
    WHERE audit IN (SELECT value FROM json_each(:audits)) AND (is_wanted(title || char(10) || site || char(10) || username) OR EXISTS (
      SELECT 1 FROM address_links AS link CROSS JOIN items ON id = ${itemId('item', 'link.audit')}
      WHERE link.audit = entries.audit AND link.row = entries.row AND is_wanted(label))) LIMIT ${MOST_FOUND + 1}`,
  );
  const addresses = db.prepare<{ audits: string }, EntryRow>(
    `SELECT audit, row, label, verdict, '' AS site, '' AS username FROM ${ITEMS} WHERE is_wanted(label) LIMIT ${MOST_FOUND + 1}`,
  );
  const found = [...withVerdicts(db, entries.all(numbersOf(vaults))), ...addresses.all(numbersOf(lists))];
  return {
    entries: found.slice(0, MOST_FOUND).map(entryReader([...vaults, ...lists])),
    more: found.length > MOST_FOUND,
  };
}

/** Gives each entry the worst verdict among its own passwords and cards. */
function withVerdicts(db: Db, entries: EntryRow[]): EntryRow[] {
  const verdicts = db.prepare<{ audit: number; rows: string }, Pick<EntryRow, 'row' | 'verdict'>>(
    `SELECT row, verdict FROM items WHERE ${itemsOf()} AND kind != 'email' AND row IN (SELECT value FROM json_each(:rows))`,
  );
  return [...Map.groupBy(entries, ({ audit }) => audit)].flatMap(([audit, own]) => {
    const byRow = Map.groupBy(
      verdicts.all({ audit, rows: JSON.stringify(own.map(({ row }) => row)) }),
      ({ row }) => row,
    );
    return own.map((entry) => {
      const worst = (byRow.get(entry.row) ?? [])
        .map(({ verdict }) => verdictOf(verdict))
        .reduce(worse, 'skipped');
      return { ...entry, verdict: VERDICT_CODE[worst] };
    });
  });
}
