// Turns what the user chose into the items to decide on, and remembers how to undo it.
import { randomUUID } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { isUnanswered } from '../../shared/items.ts';
import type { DecisionInput } from '../../shared/marks.ts';
import type { QueryInput } from '../../shared/queries.ts';
import type { Decided, Selection } from '../../shared/triage.ts';
import { decide, hasSomethingToDecide, undoDecisions, type DecisionChange } from '../series/decisions.ts';
import { decidableItems, hasEntryRows } from '../series/triage.ts';
import type { Store } from '../store/database.ts';
import { itemsByNumber, type ItemPageRow } from '../store/item-pages.ts';
import { selectedRows, type Table } from './triage-pages.ts';

const UNDOS_KEPT = 200;
const MOST_DECIDED = 100_000;

interface Chosen {
  rows: ItemPageRow[];
  count: number;
}

export function createDeciding(store: Store): {
  decideOn: (table: Table, input: Pick<QueryInput<'decideMany'>, 'on' | 'decision'>) => Decided;
  undo: (token: string) => number;
} {
  const changes = new Map<string, DecisionChange>();
  return {
    decideOn(table, { on, decision }) {
      const { rows, count } =
        'items' in on
          ? chosenByNumber(table, on.items, decision)
          : chosenInTable(table, decision ? onlyOpen(on) : on, decision);
      const undo = randomUUID();
      changes.set(undo, decide(store, table.audit, rows, decision));
      if (changes.size > UNDOS_KEPT) changes.delete([...changes.keys()][0] ?? '');
      return { count, undo };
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
  { store, audit, list }: Table,
  numbers: number[],
  decision: DecisionInput | null,
): Chosen {
  const rows = itemsByNumber(store.db, audit, numbers);
  if (rows.length < new Set(numbers).size)
    throw new UserError('item-not-found', 'The audit has no such item.', 'Check its number.');
  // An entry can be on the fix list for its site's exposure alone, and its password then takes the decision.
  const unflagged = decision ? rows.filter((row) => !hasSomethingToDecide(row)) : [];
  const listed = new Set(
    unflagged.length > 0 && hasEntryRows(audit, undefined)
      ? list()
          .rows.flatMap(decidableItems)
          .map(({ number }) => number)
      : [],
  );
  const refused = unflagged.find(({ number }) => !listed.has(number));
  if (refused) {
    throw new UserError(
      'bad-decision',
      `${rows.length > 1 ? `The item on row ${refused.row}` : 'This item'} has no match or finding to decide on.`,
      'Check the row or item number.',
    );
  }
  return { rows, count: rows.length };
}

/** "All" means all that is open, unless the filters ask for others: nobody means every expired card among a million. */
function onlyOpen(selection: Selection): Selection {
  const { view, only } = selection;
  return only || view.status || view.finding
    ? selection
    : { ...selection, view: { ...view, status: 'open' } };
}

function chosenInTable(table: Table, selection: Selection, decision: DecisionInput | null): Chosen {
  const numbers: number[] = [];
  let count = 0;
  for (const row of selectedRows(table, selection)) {
    // A row that only lacks an answer has nothing to be done yet, and "done" must not replace a reasoned decision.
    const hasNoFinding = row.status === null && row.findings.length === 0 && row.items.some(isUnanswered);
    const isSettled = decision?.kind === 'done' && (row.status === 'done' || row.status === 'decided');
    if (decision && (hasNoFinding || isSettled)) continue;
    const items = decision ? decidableItems(row) : row.items.filter((item) => item.decision);
    numbers.push(...items.map(({ number }) => number));
    if (items.length > 0 && ++count > MOST_DECIDED) {
      throw new UserError(
        'too-many-rows',
        `One decision can cover at most ${formatCount(MOST_DECIDED)} rows.`,
        'Narrow the filters, and take them a part at a time.',
      );
    }
  }
  return { rows: itemsByNumber(table.store.db, table.audit, numbers), count };
}
