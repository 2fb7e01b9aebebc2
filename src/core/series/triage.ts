// What is left to do in an audit: each row's status and due date, and the progress that they add up to.
import { addDays, dayOf } from '../../shared/days.ts';
import { FINDING_TYPES } from '../../shared/findings.ts';
import { formatCount } from '../../shared/format.ts';
import { isOpenStatus, needsAttention, statusOf, type FixRow, type Item } from '../../shared/items.ts';
import { claimsFix, isInForce } from '../../shared/marks.ts';
import { COMMONNESS_WORDS } from '../../shared/passwords.ts';
import { DAYS_TO_FIX, type Tally, type TriageProgress, type TriageRow } from '../../shared/triage.ts';
import { isMatch } from '../../shared/verdicts.ts';
import { KINDS } from '../kinds/index.ts';
import { allItems, itemReader } from '../queries/items.ts';
import { rankingOf } from '../kinds/item-ranking.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db, Store } from '../store/database.ts';
import { itemsByNumber } from '../store/item-pages.ts';
import { decisionsDigest, readDecisions } from '../store/marks.ts';
import { compareAudits } from './compare/compare.ts';
import { decisionReader, today } from './decisions.ts';
import { historyOf } from './history.ts';
import { sightingReader } from './sightings.ts';

type Facts = Omit<TriageRow, 'status' | 'decision' | 'faults' | 'firstSeen' | 'due' | 'overdue' | 'isNew'>;

export interface TriageList {
  /** By rank. Every entry of a vault; but of a list, which may be huge, only the matches and confirmed fixes. */
  rows: TriageRow[];
  /** For any card or address, on the list or not. */
  rowOf: (item: Item) => TriageRow;
}

/** `kind` asks for a vault's cards or addresses in place of its entries. */
export function buildTriageList(
  store: Store,
  audit: StoredAudit,
  fixRows: () => FixRow[],
  kind?: 'email' | 'card',
): TriageList {
  const fixed = confirmedFixes(store, audit);
  const day = today(store);
  const seen = sightingReader(store, audit);

  function complete(
    facts: Facts,
    toFix: boolean,
    exposureRisks: string[] = [],
    addresses: Item[] = [],
  ): TriageRow {
    const { items, priority } = facts;
    const isDecided = items.some(({ decision }) => isInForce(decision));
    const isFixed = items.some(({ number }) => fixed.has(number));
    const status = toFix ? statusOf(items) : isFixed ? 'fixed' : isDecided ? statusOf(items) : null;
    // An entry with no finding of its own is dated by its address's exposure. Its site's has no date of sighting.
    const dated = items.some(needsAttention) ? items : addresses;
    const sightings = toFix ? dated.flatMap((item) => seen(item) ?? []) : [];
    const firstSeen = toFix
      ? dayOf(sightings.map(({ firstSeen: date }) => date).sort()[0] ?? audit.startedAt)
      : null;
    const due = firstSeen && isOpenStatus(status) && priority !== 'none' ? dueDay(firstSeen, priority) : null;
    return {
      ...facts,
      status,
      decision: items.find(({ decision }) => decision)?.decision ?? null,
      faults: [...exposureRisks, ...faultsOf(facts)],
      firstSeen,
      due,
      overdue: due !== null && due < day,
      isNew: sightings.some(({ change }) => change === 'new'),
    };
  }

  function itemRow(item: Item): { row: TriageRow; points: number } {
    const { number, label, verdict, findings, exposureIds } = item;
    const { points, priority, why, actions } = rankingOf(item);
    const toFix = isMatch(verdict);
    const facts = { number, title: label, entry: null, items: [item], verdict, findings, exposureIds };
    return {
      row: complete({ ...facts, sharedBy: 1, priority: toFix ? priority : 'none', why, actions }, toFix),
      points,
    };
  }

  function entryRow({ rank, exposureRisks, addresses, ...facts }: FixRow): TriageRow {
    return complete(
      { number: facts.entry.row, title: facts.entry.title, ...facts },
      rank !== null,
      exposureRisks,
      addresses,
    );
  }

  function listedItems(): Item[] {
    const items: Item[] = [];
    for (const item of allItems(store, audit, 'verdict')) {
      if (!isMatch(item.verdict)) break;
      items.push(item);
    }
    if (fixed.size > 0)
      for (const item of itemsByNumber(store.db, audit, [...fixed]).map(itemReader(store, audit)))
        items.push(item);
    return kind ? items.filter((item) => item.kind === kind) : items;
  }

  const rows = hasEntryRows(audit, kind)
    ? fixRows().map(entryRow)
    : listedItems()
        .map(itemRow)
        .sort((first, second) => second.points - first.points)
        .map(({ row }) => row);
  rows.sort((first, second) => place(first) - place(second));
  putRarestFirst(rows);
  return { rows, rowOf: (item) => itemRow(item).row };
}

export function dueDay(firstSeen: string, priority: keyof typeof DAYS_TO_FIX): string {
  return addDays(firstSeen, DAYS_TO_FIX[priority]);
}

export function hasEntryRows(audit: StoredAudit, kind: 'email' | 'card' | undefined): boolean {
  return KINDS[audit.kind].hasEntries && kind === undefined;
}

function place({ status }: TriageRow): number {
  return ['unchanged', 'open', 'done', 'decided', 'fixed', null].indexOf(status);
}

function faultsOf({ items, verdict, findings, sharedBy }: Facts): string[] {
  const harms = new Set(items.flatMap(({ exposureFacts }) => exposureFacts.map(({ harm }) => harm)));
  return [
    ...(items.some(({ isReplaced }) => isReplaced)
      ? [`New password ${verdict === 'exposed' ? 'exposed' : 'flagged'} too`]
      : []),
    ...(harms.has('malware') ? ['Malware log'] : []),
    ...findings.map((finding) =>
      finding === 'reused' ? `Shared by ${formatCount(sharedBy)}` : FINDING_TYPES[finding].name,
    ),
    ...items.flatMap(({ password }) => (password?.commonness ? COMMONNESS_WORDS[password.commonness] : [])),
  ];
}

/** The weightiest fault is the same on row after row, and so tells them apart least. */
function putRarestFirst(rows: TriageRow[]): void {
  const counts = new Map<string, number>();
  for (const { faults } of rows) for (const fault of faults) counts.set(fault, (counts.get(fault) ?? 0) + 1);
  // How often a password was seen is only a detail of its verdict.
  for (const words of Object.values(COMMONNESS_WORDS)) counts.set(words, rows.length + 1);
  for (const { faults } of rows)
    faults.sort((first, second) => (counts.get(first) ?? 0) - (counts.get(second) ?? 0));
}

/** The comparison is slow for a large file, and no decision in the later audit changes it. */
const lastConfirmed = new WeakMap<Db, { inputs: string; numbers: Set<number> }>();

/** The items that were marked done or fixed in the export before, and that a comparison with it shows to be fixed. */
function confirmedFixes(store: Store, audit: StoredAudit): Set<number> {
  const { db } = store;
  const before = historyOf(db, audit.seriesNumber, audit.demo).findLast(
    ({ firstAudit }) => firstAudit < audit.firstAudit,
  );
  if (!before || audit.state === 'running') return new Set();
  const inputs = JSON.stringify([before, audit, decisionsDigest(db, before)]);
  const last = lastConfirmed.get(db);
  if (last?.inputs === inputs) return last.numbers;

  const hasDone = [...readDecisions(db, before).values()].some(claimsFix);
  const fixes = new Map(
    (hasDone ? compareAudits(db, before, audit).changes : []).flatMap((change) =>
      change.change === 'fixed' && change.before && change.after
        ? [[change.before.number, change.after.number] as const]
        : [],
    ),
  );
  const decisionOn = decisionReader(store, before);
  const done = itemsByNumber(db, before, [...fixes.keys()]).filter((row) =>
    claimsFix(decisionOn(row).decision),
  );
  const numbers = new Set(done.flatMap(({ number }) => fixes.get(number) ?? []));
  lastConfirmed.set(db, { inputs, numbers });
  return numbers;
}

/** The items that a decision on the row is recorded against. */
export function decidableItems({ items, status }: TriageRow): Item[] {
  const flagged = items.filter(needsAttention);
  if (flagged.length > 0) return flagged;
  return status === null || status === 'fixed' ? [] : items.filter(({ password }) => password);
}

function tally(rows: TriageRow[]): Tally {
  const counts = { open: 0, unchanged: 0, overdue: 0, done: 0, decided: 0, fixed: 0 };
  for (const { status, overdue } of rows) {
    if (status) counts[status]++;
    if (overdue) counts.overdue++;
  }
  return { ...counts, open: counts.open + counts.unchanged };
}

export function progressOf(rows: TriageRow[]): TriageProgress {
  const open = rows.filter(({ status }) => isOpenStatus(status));
  const priorities = { urgent: 0, high: 0, medium: 0, low: 0 };
  for (const { priority } of open) if (priority !== 'none') priorities[priority]++;
  const owned = Map.groupBy(
    rows.flatMap((row) =>
      (row.entry?.owners.length ? row.entry.owners : ['']).map((owner) => ({ owner, row })),
    ),
    ({ owner }) => owner,
  );
  const names = [...owned.keys()].filter(Boolean).sort((first, second) => first.localeCompare(second));
  if (names.length > 0 && owned.has('')) names.push('');
  return {
    ...tally(rows),
    new: open.filter(({ isNew }) => isNew).length,
    priorities,
    owners: names.map((owner) => ({
      owner: owner || null,
      ...tally(owned.get(owner)?.map(({ row }) => row) ?? []),
    })),
  };
}
