import type { AuditExposure } from '../../../../shared/exposures.ts';
import { FINDINGS } from '../../../../shared/findings.ts';
import { statusOf, type Entry, type FixRow, type Item } from '../../../../shared/items.ts';
import { isMatch, worse, type Verdict } from '../../../../shared/verdicts.ts';
import type { StoredAudit } from '../../../store/audits.ts';
import type { Store } from '../../../store/database.ts';
import { readAddressLinks, readEntries, type AddressLink } from '../../../store/entries.ts';
import { readAuditExposures } from '../../../store/exposures.ts';
import { labelOf } from '../../../store/item-rows.ts';
import { markReader, type MarkReader } from '../../../series/marks.ts';
import { rankEntry } from './advice.ts';
import { evidenceJoiner } from './evidence.ts';

/** What was marked done, but is unchanged, returns to the top. */
const PLACES = { unchanged: 0, open: 1, done: 2, decided: 2 };

export interface FixList {
  /** Every entry, by rank. */
  rows: FixRow[];
  exposures: AuditExposure[];
  marks: MarkReader;
}

/** Only a vault has entries, so for other kinds the list is empty and `items` is not read. */
export function buildFixList(store: Store, audit: StoredAudit, items: Iterable<Item>): FixList {
  const stored = readEntries(store.db, audit.number);
  const marks = markReader(store, audit, stored);
  const exposures = readAuditExposures(store.db, audit.number);
  if (stored.length === 0) return { rows: [], exposures, marks };
  const entries = stored.map((entry): Entry => {
    const { key: _key, ...facts } = entry;
    const title = labelOf({ label: entry.title, row: entry.row });
    return { ...facts, title, folder: entry.folders[0] ?? '', ...marks.applyingTo(entry) };
  });
  const rows = rankEntries(entries, [...items], readAddressLinks(store.db, audit.number), exposures);
  return { rows, exposures, marks };
}

/** `items` are in the order of their numbers. */
function rankEntries(
  entries: Entry[],
  items: Item[],
  links: AddressLink[],
  exposures: AuditExposure[],
): FixRow[] {
  const ownItems = Map.groupBy(
    items.filter(({ kind }) => kind !== 'email'),
    ({ row }) => row,
  );
  const linksByRow = Map.groupBy(links, ({ row }) => row);
  const sharers = entriesByReuseGroup(items);
  const join = evidenceJoiner(exposures);

  const weighed = entries.map((entry) => {
    const own = ownItems.get(entry.row) ?? [];
    const addresses = (linksByRow.get(entry.row) ?? []).flatMap(({ item }) => items[item - 1] ?? []);
    const { risks, siteExposureIds } = join(entry, own, addresses);
    const sharedBy = Math.max(
      1,
      ...own.map(({ password }) => sharers.get(password?.reuseGroup ?? 0)?.size ?? 1),
    );
    const { points, priority, why, actions } = rankEntry(entry, own, addresses, risks, sharedBy);
    // With no answer and nothing else against it, there is nothing to fix yet.
    const toFix =
      risks.length > 0 || own.some(({ verdict, findings }) => isMatch(verdict) || findings.length > 0);
    const exposureIds = [...own, ...addresses].flatMap((item) => item.exposureIds).concat(siteExposureIds);
    const row: FixRow = {
      entry,
      rank: null,
      priority: toFix ? priority : 'none',
      verdict: own.reduce<Verdict>((worst, { verdict }) => worse(worst, verdict), 'skipped'),
      findings: FINDINGS.filter((finding) => own.some(({ findings }) => findings.includes(finding))),
      items: own,
      addresses,
      sharedBy,
      exposureIds: [...new Set(exposureIds)],
      exposureRisks: risks.map(({ name }) => name),
      why,
      actions,
    };
    return { row, points, toFix, place: toFix ? PLACES[statusOf(own)] : 3 };
  });

  weighed.sort((first, second) => first.place - second.place || second.points - first.points);
  return weighed.map(({ row, toFix }, index) => Object.assign(row, { rank: toFix ? index + 1 : null }));
}

function entriesByReuseGroup(items: Item[]): Map<number, Set<number>> {
  const groups = new Map<number, Set<number>>();
  for (const { password, row } of items) {
    if (password?.reuseGroup)
      groups.set(password.reuseGroup, (groups.get(password.reuseGroup) ?? new Set<number>()).add(row));
  }
  return groups;
}
