// Turns what the user chose into the items to decide on, and remembers how to undo it.
import { randomUUID } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { isUnanswered, needsAttention, type Item } from '../../shared/items.ts';
import { tableHolding, KIND_FACTS } from '../../shared/kinds.ts';
import type { DecisionInput } from '../../shared/marks.ts';
import type { QueryInput } from '../../shared/queries.ts';
import type { Decided, RowSelection, TableRow } from '../../shared/table.ts';
import { isOutstanding } from '../../shared/tasks.ts';
import type { Db, Store } from '../store/database.ts';
import { itemsByNumber } from '../store/item-pages.ts';
import { rowNeedsAttention } from '../store/item-rows.ts';
import { openItems } from '../store/table-choices.ts';
import type { AuditScope } from '../store/table-query.ts';
import { placeOf } from '../tasks/apply-decisions.ts';
import { decide, undoDecisions, type Chosen, type DecisionChange } from '../tasks/decide.ts';
import { numberedRows, rankedRows, selectedRows, tableQuery } from './table.ts';

const UNDOS_KEPT = 200;
const MOST_DECIDED = 100_000;

type Counted = Chosen & { count: number };

export function createDeciding(store: Store): {
  decideOn: (scope: AuditScope, input: Pick<QueryInput<'decideMany'>, 'on' | 'decision'>) => Decided;
  undo: (token: string) => number;
} {
  const { db } = store;
  const changes = new Map<string, DecisionChange>();
  return {
    decideOn(scope, { on, decision }) {
      const chosen =
        'items' in on
          ? chosenByNumber(db, scope, on, decision)
          : chosenInTable(db, scope, decision ? onlyOpen(on) : on, decision);
      const undo = randomUUID();
      changes.set(undo, decide(store, scope, chosen, decision));
      if (changes.size > UNDOS_KEPT) changes.delete([...changes.keys()][0] ?? '');
      return { count: chosen.count, undo };
    },
    undo(token) {
      const change = changes.get(token);
      if (!change)
        throw new UserError('cannot-undo', 'That can no longer be undone.', 'Reopen the rows instead.');
      const count = undoDecisions(store, change);
      changes.delete(token);
      return count;
    },
  };
}

function chosenByNumber(
  db: Db,
  scope: AuditScope,
  { items: numbers, tasks = [] }: { items: number[]; tasks?: string[] },
  decision: DecisionInput | null,
): Counted {
  const { audit } = scope;
  const items = itemsByNumber(db, audit, numbers);
  const ofTasks = (tasks.length > 0 ? KIND_FACTS[audit.kind].tables : [])
    .flatMap(({ kind }) => rankedRows(db, scope, { kind, onlyTasks: true }))
    .filter(({ taskId }) => tasks.includes(taskId ?? ''));
  if (items.length < new Set(numbers).size || ofTasks.length < new Set(tasks).size)
    throw new UserError('item-not-found', 'The audit has no such item or task.', 'Check its number or ID.');
  // Leaving an item out of an audit does not rule out a decision on it. Nor does a miss, if its task knows better.
  const unflagged = decision
    ? items.filter((item) => !rowNeedsAttention(item) && item.reason !== 'left-out')
    : [];
  const refused = unflagged.find((item) => {
    const [row] = numberedRows(db, scope, tableHolding(audit.kind, item.kind).kind, [
      placeOf(audit, item).number,
    ]);
    return !row || !decidableItems(row).some(({ number }) => number === item.number);
  });
  if (refused) {
    throw new UserError(
      'bad-decision',
      `${items.length > 1 ? `The item on row ${refused.row}` : 'This item'} has no match or finding to decide on.`,
      'Check the row or item number.',
    );
  }
  const chosen = chosenAmong(scope, ofTasks, decision, true);
  chosen.items.set(audit, [...new Set([...(chosen.items.get(audit) ?? []), ...numbers])]);
  return { ...chosen, count: chosen.count + items.length };
}

/** An open card or address is always its own row's one item, so thousands can be chosen without filling in their rows. */
function chosenInTable(
  db: Db,
  scope: AuditScope,
  selection: RowSelection,
  decision: DecisionInput | null,
): Counted {
  const { view, only, except = [] } = selection;
  const query = tableQuery(db, scope, only ? { kind: view.kind } : view);
  const named = new Set(only ?? except);
  const open =
    decision && !query.isEntry
      ? openItems(db, query).filter(({ key }) => named.has(key) === Boolean(only))
      : [];
  const taken = new Set(open.map(({ key }) => key));
  const rest = { view, only: only?.filter((key) => !taken.has(key)), except: [...except, ...taken] };
  const chosen = chosenAmong(scope, selectedRows(db, scope, rest), decision);
  const byAudit = Map.groupBy(open, ({ audit }) => audit);
  for (const audit of [scope.audit, ...scope.others]) {
    const numbers = byAudit.get(audit.number)?.map(({ number }) => number);
    if (numbers) chosen.items.set(audit, [...(chosen.items.get(audit) ?? []), ...numbers]);
  }
  return { ...chosen, count: checkedCount(chosen.count + open.length) };
}

function checkedCount(count: number): number {
  if (count <= MOST_DECIDED) return count;
  throw new UserError(
    'too-many-rows',
    `One decision can cover at most ${formatCount(MOST_DECIDED)} rows.`,
    'Narrow the filters, and take them a part at a time.',
  );
}

/** "All" means all that is open, unless the filters ask for others: nobody means every expired card among a million. */
function onlyOpen(selection: RowSelection): RowSelection {
  const { view, only } = selection;
  return only || view.status || view.finding
    ? selection
    : { ...selection, view: { ...view, status: 'open' } };
}

/** The items that a decision on the row is recorded against. A task can know of a problem that no item shows. */
function decidableItems({ items, status }: TableRow): Item[] {
  const isSecret = (item: Item): boolean => item.kind === 'password' || items.length === 1;
  return items.filter(
    (item) => needsAttention(item) || (isOutstanding(status) && isSecret(item) && item.verdict !== 'skipped'),
  );
}

/** `isNamed` is for rows that the user has named one by one, whose decisions "done" may then replace. */
function chosenAmong(
  scope: AuditScope,
  rows: Iterable<TableRow>,
  decision: DecisionInput | null,
  isNamed = false,
): Counted {
  const chosen: Counted = { items: new Map(), tasks: [], count: 0 };
  const audits = new Map([scope.audit, ...scope.others].map((audit) => [audit.id, audit]));
  for (const row of rows) {
    // A row that only lacks an answer has nothing to be done yet, and "done" must not replace a reasoned decision.
    const hasNoFinding =
      !isOutstanding(row.status) && row.findings.length === 0 && row.items.some(isUnanswered);
    const isSettled =
      !isNamed && decision?.kind === 'done' && (row.status === 'done' || row.status === 'decided');
    if (decision ? hasNoFinding || isSettled : !row.decision) continue;
    const audit = audits.get(row.auditId ?? '');
    const items = decision ? decidableItems(row) : row.items.filter((item) => item.decision);
    if (!audit) chosen.tasks.push(-row.number);
    else if (items.length === 0) continue;
    else
      (chosen.items.get(audit) ?? chosen.items.set(audit, []).get(audit))?.push(
        ...items.map(({ number }) => number),
      );
    chosen.count = checkedCount(chosen.count + 1);
  }
  return chosen;
}
