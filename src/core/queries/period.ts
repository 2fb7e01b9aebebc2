// What happened in each series between two days. Demos are no part of it.
import type { AuditSummary } from '../../shared/audits.ts';
import { addDays, dayOf, daysBetween } from '../../shared/days.ts';
import { findingsFromBits } from '../../shared/findings.ts';
import { isOpenStatus, type Item } from '../../shared/items.ts';
import type { Decision, PastDecision } from '../../shared/marks.ts';
import type { Period } from '../../shared/reports.ts';
import type { TriageRow } from '../../shared/triage.ts';
import { isAbout } from '../kinds/index.ts';
import { EXPOSURE_RISKS, rankEntry } from '../kinds/vault/fix-list/advice.ts';
import { itemReader } from '../queries/items.ts';
import { summaryOf } from '../series/summary.ts';
import { auditsOfSeries, type StoredAudit } from '../store/audits.ts';
import { comparedItems, type ComparedItem } from '../store/compared-items.ts';
import type { Store } from '../store/database.ts';
import { itemsByNumber } from '../store/item-pages.ts';
import { verdictOf } from '../store/item-rows.ts';
import { readDecisions } from '../store/marks.ts';
import { allSeries, type StoredSeries } from '../store/series.ts';
import { basisOf, pairAudits } from './compare/compare.ts';
import { judgeChange, matched, unchecked } from './compare/judge-change.ts';
import type { Pair } from './compare/pairing.ts';
import { targetOf, today } from './decisions.ts';
import { byTime, historyOf, shownOf } from './history.ts';
import { sightingReader } from './sightings.ts';
import { decidableItems, dueDay } from './triage.ts';

export const FLOW_COUNTS = ['atStart', 'opened', 'fixed', 'gone', 'unknown', 'atEnd'] as const;
/** Items with a match or a finding. The first two add up to the other four. */
export type Flow = Record<(typeof FLOW_COUNTS)[number], number>;

/** A run of due days with no complete audit. */
export interface Gap {
  last: string;
  due: string[];
  next: string | null;
}

export interface AcceptedRisk {
  /** The last audit that lists it. */
  auditId: string;
  item: Item;
  decision: Decision | PastDecision;
  /** That is the audit which shows the series at the period's end. */
  isListed: boolean;
}

export interface SeriesPeriod extends Pick<StoredSeries, 'name' | 'kind' | 'intervalDays'> {
  /** Every one that started in the period, oldest first. */
  audits: AuditSummary[];
  /** Shows the series at the period's end. It can be from before the period. */
  latest: AuditSummary | null;
  /** The incomplete re-checks after `latest` that found matches which it lacks. */
  rechecks: { audit: AuditSummary; newMatches: number }[];
  gaps: Gap[];
  flow: Flow;
  /** One for each that was fixed. */
  daysToFix: number[];
  overdue: (TriageRow & { auditId: string; due: string })[];
  accepted: AcceptedRisk[];
}

export function isWithin({ since, until }: Period, time: string): boolean {
  return dayOf(time) >= since && dayOf(time) <= until;
}

/**
 * Each series that had an audit by the period's end, worked out as it is asked for. `lastDay` is today, in a period
 * that has not ended.
 */
export function* seriesInPeriod(
  store: Store,
  period: Period,
  lastDay: string,
  triage: (id: string) => TriageRow[],
): Generator<SeriesPeriod> {
  for (const { number, name, kind, intervalDays } of allSeries(store.db)) {
    const all = auditsOfSeries(store.db, number)
      .filter(({ demo }) => !demo)
      .sort(
        (first, second) => first.startedAt.localeCompare(second.startedAt) || first.number - second.number,
      );
    if (!all.some((audit) => dayOf(audit.startedAt) <= period.until)) continue;
    const history = historyOf(store.db, number, false).filter(
      (audit) => !audit.isOlderExport && dayOf(audit.startedAt) <= period.until,
    );
    const last = history.at(-1);
    const latest = last && shownOf(history, last);
    const checked = all.filter(({ state, isOlderExport }) => state === 'complete' && !isOlderExport);
    // The interval runs from the first audit, even if that one was never finished.
    const days = [...new Set([...all.slice(0, 1), ...checked].map(({ startedAt }) => dayOf(startedAt)))];
    const followed = follow(store, history, latest, period);
    const shown = [latest ?? [], followed.rechecks.map(({ audit }) => audit)].flat();
    const overdue = shown
      .flatMap(({ id }) => overdueOn(lastDay, id, triage(id)))
      .sort((first, second) => first.due.localeCompare(second.due));
    const listed = new Set<number>();
    yield {
      name,
      kind,
      intervalDays,
      audits: all.filter((audit) => isWithin(period, audit.startedAt)).map(summaryOf),
      latest: latest ? summaryOf(latest) : null,
      gaps: intervalDays ? gapsIn(days, intervalDays, period, today(store)) : [],
      ...followed,
      // A re-check has its export's rows, and each is listed once, at its earliest date.
      overdue: overdue.filter(({ number }) => !listed.has(number) && listed.add(number)),
    };
  }
}

function gapsIn(days: string[], interval: number, period: Period, now: string): Gap[] {
  return days.flatMap((last, index) => {
    const next = days[index + 1] ?? null;
    const count = Math.floor((daysBetween(last, next ?? now) - 1) / interval);
    const due = Array.from({ length: count }, (_, passed) => addDays(last, (passed + 1) * interval)).filter(
      (day) => isWithin(period, day),
    );
    return due.length > 0 ? [{ last, due, next }] : [];
  });
}

/** A finding, as of the last audit that could judge it. */
interface Open {
  audit: StoredAudit;
  item: ComparedItem;
  /** A later audit has not shown it. */
  isUnsure?: boolean;
}

const isFlagged = (item: ComparedItem): boolean => matched(item) || item.findings !== 0;

/**
 * Follows each finding from audit to audit, starting with the last complete one before the period. The incomplete
 * re-checks after `latest` can add to what it shows, but what they did not ask stays as it was.
 */
function follow(
  store: Store,
  history: StoredAudit[],
  latest: StoredAudit | undefined,
  period: Period,
): Pick<SeriesPeriod, 'flow' | 'daysToFix' | 'accepted' | 'rechecks'> {
  const { db } = store;
  const flow: Flow = { atStart: 0, opened: 0, fixed: 0, gone: 0, unknown: 0, atEnd: 0 };
  const daysToFix: number[] = [];
  const accepted = new Map<string, AcceptedRisk>();
  const rechecks: SeriesPeriod['rechecks'] = [];
  const start = history.findLastIndex(
    (audit) => dayOf(audit.startedAt) < period.since && audit.state === 'complete',
  );
  const sightings = new Map(history.map((audit) => [audit, sightingReader(store, audit)]));
  const firstSeen = ({ audit, item }: Open): string =>
    sightings.get(audit)?.({
      ...item,
      verdict: verdictOf(item.verdict),
      findings: findingsFromBits(item.findings),
    })?.firstSeen ?? audit.startedAt;
  let open = new Map<number, Open>();
  let previous: StoredAudit | undefined;

  for (const audit of history.slice(Math.max(start, 0))) {
    const scope = isAbout(audit.kind, 'card') ? 'notable' : undefined;
    const pairs = previous
      ? pairAudits(db, previous, audit, 'notable').pairs
      : comparedItems(db, 0, audit.number, scope)[1].map((item): Pair => [undefined, item]);
    const isInPeriod = dayOf(audit.startedAt) >= period.since;
    const isAfterLatest = latest !== undefined && byTime(audit, latest) > 0;
    const still = new Map<number, Open>();
    let newMatches = 0;
    for (const [before, after] of pairs) {
      const was = before && open.get(before.number);
      if (before) open.delete(before.number);
      if (was && after && unchecked(after)) {
        still.set(after.number, { ...was, isUnsure: isAfterLatest ? was.isUnsure : !isFlagged(after) });
        continue;
      }
      const change = was && judgeChange([was.item, after], basisOf(was.audit, audit))?.change;
      const flagged = after && isFlagged(after);
      if (flagged) still.set(after.number, { audit, item: after });
      if (after && matched(after) && (!was || change === 'new')) newMatches++;
      if (!isInPeriod) continue;
      if (was && change === 'fixed') {
        flow.fixed++;
        daysToFix.push(daysBetween(firstSeen(was), audit.startedAt));
      } else if (was && !flagged) flow[change === 'gone' ? 'gone' : 'unknown']++;
      if (flagged && (!was || change === 'fixed')) flow.opened++;
    }
    // What is left was in no pair, such as a card that two audits running left out.
    if (isInPeriod) flow.unknown += open.size;
    else flow.atStart = still.size;
    const numbers = pairs.flatMap(([, after]) => after?.number ?? []);
    for (const [key, risk] of acceptedIn(store, audit, numbers, period)) {
      if (!isAfterLatest || !accepted.has(key))
        accepted.set(key, { ...risk, isListed: audit === latest || isAfterLatest });
    }
    if (isAfterLatest && newMatches > 0) rechecks.push({ audit: summaryOf(audit), newMatches });
    [open, previous] = [still, audit];
  }
  for (const { isUnsure } of open.values()) flow[isUnsure ? 'unknown' : 'atEnd']++;
  return { flow, daysToFix, accepted: [...accepted.values()], rechecks };
}

function decisionsOn({ decision, pastDecisions = [] }: Item): (Decision | PastDecision)[] {
  return decision ? [...pastDecisions, decision] : pastDecisions;
}

/** By its dates alone. */
function overlaps(decision: Decision | PastDecision, { since, until }: Period): boolean {
  const ends = [decision.until, 'ended' in decision ? decision.endedAt : null];
  return dayOf(decision.decidedAt) <= until && ends.every((end) => end === null || end >= since);
}

/** Each comes with a key that is the same in every audit. */
function* acceptedIn(
  store: Store,
  audit: StoredAudit,
  numbers: number[],
  period: Period,
): Generator<[string, Omit<AcceptedRisk, 'isListed'>]> {
  if (readDecisions(store.db, audit).size === 0) return;
  const toItem = itemReader(store, audit);
  for (const row of itemsByNumber(store.db, audit, numbers)) {
    const item = toItem(row);
    for (const [index, decision] of decisionsOn(item).entries()) {
      if (decision.kind === 'accepted' && overlaps(decision, period))
        yield [
          `${targetOf(audit, row)} ${index} ${decision.decidedAt}`,
          { auditId: audit.id, item, decision },
        ];
    }
  }
}

/** A decision made after that day hides nothing, and one that has ended since still counts. */
function overdueOn(day: string, auditId: string, rows: TriageRow[]): SeriesPeriod['overdue'] {
  const held = (decision: Decision | PastDecision): boolean =>
    overlaps(decision, { since: day, until: day }) &&
    ('ended' in decision ? dayOf(decision.endedAt) > day : [null, 'ended'].includes(decision.lapsed));
  return rows.flatMap((row) => {
    const priority = undecidedPriority(row);
    if (row.firstSeen === null || priority === 'none') return [];
    const due = dueDay(row.firstSeen, priority);
    const items = decidableItems(row);
    const isSettled =
      items.length > 0 ? items.every((item) => decisionsOn(item).some(held)) : !isOpenStatus(row.status);
    return due < day && !isSettled ? [{ ...row, auditId, priority, due }] : [];
  });
}

/** A decision lowers an entry's priority, which would put off a date that had passed before the decision was made. */
function undecidedPriority({ entry, items, faults, sharedBy, priority }: TriageRow): TriageRow['priority'] {
  if (!entry || priority === 'none') return priority;
  const risks = Object.values(EXPOSURE_RISKS).filter(({ name }) => faults.includes(name));
  return rankEntry(
    entry,
    items.map((item) => ({ ...item, decision: null })),
    [],
    risks,
    sharedBy,
  ).priority;
}
