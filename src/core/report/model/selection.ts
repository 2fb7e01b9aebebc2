import type { ExposedSpread } from '../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import { UserError } from '../../../shared/errors.ts';
import type { AuditExposure } from '../../../shared/exposures.ts';
import { isUnanswered, needsAttention, type Item } from '../../../shared/items.ts';
import { KIND_FACTS } from '../../../shared/kinds.ts';
import { FRAMEWORK_IDS, type FrameworkId, type ReportOptions } from '../../../shared/reports.ts';
import { isOwnRow, type RankedRow } from '../../../shared/table.ts';
import { isOutstanding } from '../../../shared/tasks.ts';
import type { Engine } from '../../engine-api.ts';
import type { EntryFilter } from '../../series/marks.ts';
import { describeFilter, filterOf, narrow } from './filter.ts';
import { createPseudonyms, type Pseudonyms } from './pseudonyms.ts';

/** An item with its row in the table. A card or an address has one only if it has a task. */
export interface Row {
  item: Item;
  tableRow: RankedRow | null;
}

/** A task need not have an item: a card file's own has none. */
export type Line = Row | { item?: undefined; tableRow: RankedRow };

/** The part of an audit that a report covers. With pseudonyms, only `options`, `filter` and `filteredAddresses` hold names. */
export interface ReportSelection {
  options: ReportOptions;
  audit: AuditSummary;
  frameworks: FrameworkId[];
  filter: EntryFilter | null;
  /** The filter in words; empty without one. */
  filterText: string;
  /** What `onlyNew` leaves out, in sentences; empty without it. */
  onlyNewText: string;
  /** As the table has it, except that everything in a series' first audit is new. */
  isNew: (line: Line) => boolean;
  /** False for what `onlyNew` leaves out of the lists. It is still counted. */
  isListed: (line: Line) => boolean;
  pseudonyms: Pseudonyms | null;
  /** The audit's table, by rank: see `Results.rows`. */
  tableRows: RankedRow[];
  /** The tasks of a vault's addresses, by rank. */
  addressRows: RankedRow[];
  /** The addresses that the filtered entries use, by their real names. */
  filteredAddresses: Item[];
  exposures: AuditExposure[];
  exposedSpread(): ExposedSpread[];
  /** A vault's rows come by rank whatever the order, with its addresses last. */
  rows(order: 'row' | 'verdict'): Iterable<Row>;
  /** The same for counting, which is far quicker: see `Results.itemsWithCounts`. */
  rowsWithCounts(examples: number): Iterable<[Row, count: number]>;
}

interface Disclosure {
  /** Keeps the user's own columns, which can name customers. */
  withCarried?: boolean;
  pseudonymsFor?: (audit: AuditSummary) => Pseudonyms;
}

const ONLY_NEW =
  'Only what is new since the previous audit, or was not checked, is listed. Earlier findings may still be open: counts and controls include them.';

export function select(
  engine: Engine,
  options: ReportOptions,
  { withCarried = false, pseudonymsFor = createPseudonyms }: Disclosure = {},
): ReportSelection {
  const audit = engine.queries.audit({ id: options.id });
  if (audit.running) {
    throw new UserError(
      'audit-running',
      'The audit is still running, so its counts would not add up.',
      'Let it finish, or cancel it, and try again.',
    );
  }
  const filter = filterOf(options);
  const pseudonyms = options.pseudonyms ? pseudonymsFor(audit) : null;
  const shownItem = pseudonyms?.item ?? (withCarried ? (item: Item) => item : withoutCarried);
  const shownRow = pseudonyms?.row ?? ((row: RankedRow) => ({ ...row, items: row.items.map(shownItem) }));

  const isNameless = pseudonyms !== null;
  const all = engine.results.rows(audit.id, { isNameless });
  const chosen = filter ? narrow(audit, all, filter) : all;
  const addresses = new Map(
    chosen
      .filter(isOwnRow)
      .flatMap((row) => row.addresses)
      .map((item) => [item.number, item]),
  );
  const isChosen = ({ number }: { number: number }): boolean => !filter || addresses.has(number);
  const exposures = engine.queries.auditExposures({ id: audit.id });
  const shownExposures = pseudonyms ? exposures.map(pseudonyms.exposure) : exposures;
  const tableRows = chosen.map(shownRow);
  const addressRows = KIND_FACTS[audit.kind].tables
    .slice(1)
    .flatMap(({ kind }) => engine.results.rows(audit.id, { kind, isNameless }))
    .filter(isOwnRow)
    .filter(isChosen)
    .map(shownRow);
  const entryRows = tableRows.filter((row) => row.entry && isOwnRow(row)).flatMap(rowsOf);
  const inEntries = new Set(entryRows.map(({ item }) => item.number));
  const standsApart = (item: Item): boolean => !inEntries.has(item.number) && isChosen(item);
  const byNumber = new Map(
    [...tableRows, ...addressRows].filter(({ entry }) => !entry).map((row) => [row.number, row]),
  );
  const rowOf = (item: Item): Row => ({ item: shownItem(item), tableRow: byNumber.get(item.number) ?? null });
  const isNew = newsTest(engine, audit.id);

  return {
    options,
    audit: pseudonyms?.audit ?? (withCarried ? audit : { ...audit, carry: undefined }),
    frameworks: FRAMEWORK_IDS.filter((framework) => options.frameworks?.includes(framework) ?? true),
    filter,
    filterText: filter ? describeFilter(pseudonyms?.filter(filter) ?? filter) : '',
    onlyNewText: options.onlyNew ? ONLY_NEW : '',
    isNew,
    // An item with no answer may be a new match.
    isListed: options.onlyNew ? (line) => (line.item && isUnanswered(line.item)) || isNew(line) : () => true,
    pseudonyms,
    tableRows,
    addressRows,
    filteredAddresses: filter ? [...addresses.values()] : [],
    exposures: shownExposures,
    exposedSpread: () =>
      engine.queries.exposedSpread({
        id: audit.id,
        items: filter ? [...inEntries, ...addresses.keys()] : undefined,
      }),
    *rows(order) {
      yield* entryRows;
      for (const item of engine.results.items(audit.id, order)) if (standsApart(item)) yield rowOf(item);
    },
    *rowsWithCounts(examples) {
      for (const row of entryRows) yield [row, 1];
      for (const [item, count] of engine.results.itemsWithCounts(audit.id, examples))
        if (standsApart(item)) yield [rowOf(item), count];
    },
  };
}

function withoutCarried(item: Item): Item {
  return Object.keys(item.carried).length > 0 ? { ...item, carried: {} } : item;
}

export function rowsOf(tableRow: RankedRow): Row[] {
  return tableRow.items.map((item) => ({ item, tableRow }));
}

/** A card with only a finding, such as having expired, has no task, so the comparison says whether it is new. */
function newsTest(engine: Engine, id: string): (line: Line) => boolean {
  const isFirst = engine.results.isFirstAudit(id);
  let hasNewFinding: ((item: Item) => boolean) | undefined;

  function compare(): (item: Item) => boolean {
    const previous = engine.queries.previousAudit({ id });
    if (!previous) return () => true;
    const { changes } = engine.results.changes(previous.id, id);
    const numbers = new Set(
      changes.flatMap(({ change, after }) => (change === 'new' && after?.number) || []),
    );
    return ({ number }) => numbers.has(number);
  }

  return ({ item, tableRow }) => {
    if (isFirst)
      return isOutstanding(tableRow?.status ?? null) || (item !== undefined && needsAttention(item));
    if (tableRow && (tableRow.entry || isOutstanding(tableRow.status))) return tableRow.isNew;
    return item !== undefined && item.findings.length > 0 && (hasNewFinding ??= compare())(item);
  };
}

export function listedRows(
  selection: ReportSelection,
  order: 'row' | 'verdict',
): IteratorObject<Row, undefined> {
  return Iterator.from(selection.rows(order)).filter(selection.isListed);
}

/** Keeps the rows that the report's lists show. */
export function listedTableRows({ isListed }: ReportSelection, rows: RankedRow[]): RankedRow[] {
  return rows.filter(
    (tableRow) => isListed({ tableRow }) || (isOwnRow(tableRow) && rowsOf(tableRow).some(isListed)),
  );
}

/** The tasks that no item of the audit stands for: those of its series' other files, and a card file's own. */
export function otherTasks(selection: ReportSelection): RankedRow[] {
  return listedTableRows(
    selection,
    selection.tableRows.filter((row) => !isOwnRow(row)),
  );
}
