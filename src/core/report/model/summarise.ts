import { auditView, type AuditView } from '../../../shared/audit-view.ts';
import { isListedBreach, type AuditExposure } from '../../../shared/exposures.ts';
import { FINDING_TYPES } from '../../../shared/findings.ts';
import type { Item } from '../../../shared/items.ts';
import type { ControlResult } from '../../../shared/reports.ts';
import { isOpenStatus, isOutstanding, PRIORITIES } from '../../../shared/tasks.ts';
import { sum } from '../../../shared/totals.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import { assessor, EXCEPTIONS_NAMED } from '../controls/assess.ts';
import { counter, type Counts } from './counts.ts';
import { stepsFor, type Step } from './steps.ts';
import { listedTableRows, type ReportSelection, type Row } from './selection.ts';
import { adviceFor } from './advice.ts';

/** How many are kept by name, of those that can be most of a file. */
const KEPT = { unchecked: 100, alike: 10 };

export interface Shortlist<One> {
  first: One[];
  total: number;
}

/** What one pass over the items finds. */
export interface ItemSummary {
  counts: Counts;
  /** How many items the full lists have. */
  listed: number;
  view: AuditView;
  controls: ControlResult[];
  /** Of the items outside any entry: those with a match, by rank. */
  matched: Row[];
  /** The cards with a finding and no match, in groups that have the same findings. The gravest come first. */
  flagged: Shortlist<Row>[];
  steps: Step[];
  unchecked: Shortlist<Item>;
  /** The exposures with the most items come first. */
  exposures: AuditExposure[];
}

/** Cards with the same findings, which therefore get the same advice. */
interface Alike extends Shortlist<Row> {
  /** How many have no task to speak for them. */
  withoutTask: number;
}

export function summarise(selection: ReportSelection): ItemSummary {
  const { tableRows, addressRows } = selection;
  const counting = counter(selection);
  const assessing = assessor(selection);
  const matched: Row[] = [];
  const flagged = new Map<string, Alike>();
  const unchecked: Shortlist<Item> = { first: [], total: 0 };
  let listed = 0;
  const inExposure = new Map(tableRows.flatMap((row) => row.exposureIds).map((id) => [id, 0]));
  // A listed breach is of a row's site, so no item names it.
  for (const id of tableRows.flatMap((row) => row.exposureIds).filter(isListedBreach))
    inExposure.set(id, (inExposure.get(id) ?? 0) + 1);

  for (const [row, count] of selection.rowsWithCounts(EXCEPTIONS_NAMED)) {
    const { item, tableRow } = row;
    counting.add(row, count);
    assessing.add(row, count);
    for (const id of item.exposureIds) inExposure.set(id, (inExposure.get(id) ?? 0) + 1);
    if (item.verdict === 'not-checked' && unchecked.total++ < KEPT.unchecked) unchecked.first.push(item);
    if (!selection.isListed(row)) continue;
    listed += count;
    if (tableRow?.entry) continue;
    if (isMatch(item.verdict)) matched.push(row);
    else if (item.findings.length > 0) {
      const alike = flagged.get(item.findings.join()) ?? { first: [], total: 0, withoutTask: 0 };
      flagged.set(item.findings.join(), alike);
      if (alike.total++ < KEPT.alike) alike.first.push(row);
      if (!isOutstanding(tableRow?.status ?? null)) alike.withoutTask++;
    }
  }

  const rankOf = ({ tableRow }: Row): number => tableRow?.rank ?? Number.MAX_SAFE_INTEGER;
  const groups = [...flagged.values()].sort((first, second) => weightOf(second) - weightOf(first));
  const counts = counting.counts();
  return {
    counts,
    listed,
    view: auditView(selection.audit, counts, selection.exposedSpread()),
    controls: assessing.results(),
    matched: matched.sort((first, second) => rankOf(first) - rankOf(second)),
    flagged: groups,
    steps: stepsFor([
      ...listedTableRows(selection, [...tableRows, ...addressRows])
        .filter(({ status }) => isOpenStatus(status))
        .sort((first, second) => PRIORITIES.indexOf(first.priority) - PRIORITIES.indexOf(second.priority)),
      ...groups.flatMap(({ first: [row], withoutTask: count }) =>
        row && count > 0
          ? { subject: 'card' as const, title: '', ...adviceFor({ item: row.item, tableRow: null }), count }
          : [],
      ),
    ]),
    unchecked,
    exposures: withRecords(inExposure, selection.exposures),
  };
}

function weightOf({ first: [row] }: Alike): number {
  return sum((row?.item.findings ?? []).map((finding) => FINDING_TYPES[finding].points));
}

function withRecords(inExposure: Map<string, number>, known: AuditExposure[]): AuditExposure[] {
  const byId = new Map(known.map((exposure) => [exposure.id, exposure]));
  return [...inExposure]
    .map(([id, items]) => ({ id, record: null, fetchedAt: null, ...byId.get(id), items }))
    .sort((first, second) => second.items - first.items);
}
