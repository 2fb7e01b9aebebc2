import { auditView, type AuditView } from '../../../shared/audit-view.ts';
import type { AuditExposure } from '../../../shared/exposures.ts';
import type { Item } from '../../../shared/items.ts';
import type { Decision, PastDecision } from '../../../shared/marks.ts';
import type { ControlResult } from '../../../shared/reports.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import { rankingOf } from '../../kinds/item-ranking.ts';
import { assessor, EXCEPTIONS_NAMED } from '../controls/assess.ts';
import { counter, type Counts } from './counts.ts';
import { remedyCounter, type Remedy } from './remedies.ts';
import { listedFixRows, type Selection } from './selection.ts';

/** How many rows a list in a PDF or an HTML page has at most. Matches and entries to fix get more. */
export const LISTED = 100;
export const MATCHES_LISTED = 1000;

export interface Shortlist {
  first: Item[];
  total: number;
}

/** What one pass over the items finds, in memory that does not grow with their number. */
export interface Survey {
  counts: Counts;
  /** How many items the full lists have. */
  listed: number;
  view: AuditView;
  controls: ControlResult[];
  /** Of the items that no entry of the fix list stands for: those with a match, by rank. */
  matched: Shortlist;
  /** And those with only a finding. */
  flagged: Shortlist;
  remedies: Remedy[];
  unchecked: Shortlist;
  /** Every one: they are made by hand, and none may be hidden. */
  decisions: { item: Item; decision: Decision }[];
  pastDecisions: { item: Item; decision: PastDecision }[];
  /** Those with the most items first. */
  exposures: AuditExposure[];
}

export function survey(selection: Selection): Survey {
  const counting = counter(selection);
  const assessing = assessor(selection);
  const remedying = remedyCounter(listedFixRows(selection));
  const matched = shortlister(MATCHES_LISTED);
  const flagged = shortlister(LISTED);
  const unchecked: Shortlist = { first: [], total: 0 };
  let listed = 0;
  const decisions: Survey['decisions'] = [];
  const pastDecisions: Survey['pastDecisions'] = [];
  const inExposure = new Map(selection.fixRows.flatMap((row) => row.exposureIds).map((id) => [id, 0]));

  for (const [row, count] of selection.rowsWithCounts(EXCEPTIONS_NAMED)) {
    const { item } = row;
    counting.add(item, count);
    assessing.add(row, count);
    for (const id of item.exposureIds) inExposure.set(id, (inExposure.get(id) ?? 0) + 1);
    if (item.decision) decisions.push({ item, decision: item.decision });
    for (const decision of item.pastDecisions ?? []) pastDecisions.push({ item, decision });
    if (item.verdict === 'not-checked' && unchecked.total++ < LISTED) unchecked.first.push(item);
    if (!selection.isListed(item)) continue;
    listed += count;
    if (!row.fix && (isMatch(item.verdict) || item.findings.length > 0)) {
      (isMatch(item.verdict) ? matched : flagged).add(item);
      remedying.add(item);
    }
  }

  const counts = counting.counts();
  return {
    counts,
    listed,
    view: auditView(selection.audit, counts),
    controls: assessing.results(),
    matched: matched.list(),
    flagged: flagged.list(),
    remedies: remedying.remedies(),
    unchecked,
    decisions,
    pastDecisions,
    exposures: withRecords(inExposure, selection.exposures),
  };
}

/** Keeps the highest ranked. Equals stay in the order given. */
function shortlister(most: number): { add(item: Item): void; list(): Shortlist } {
  let kept: { item: Item; points: number }[] = [];
  let total = 0;
  const best = (): typeof kept => kept.sort((first, second) => second.points - first.points).slice(0, most);
  return {
    add(item) {
      total++;
      if (kept.push({ item, points: rankingOf(item).points }) > 2 * most) kept = best();
    },
    list: () => ({ first: best().map(({ item }) => item), total }),
  };
}

function withRecords(inExposure: Map<string, number>, known: AuditExposure[]): AuditExposure[] {
  const byId = new Map(known.map((exposure) => [exposure.id, exposure]));
  return [...inExposure]
    .map(([id, items]) => ({ id, record: null, fetchedAt: null, ...byId.get(id), items }))
    .sort((first, second) => second.items - first.items);
}
