import type { AuditSummary } from '../../../shared/audits.ts';
import type { Sighting } from '../../../shared/changes.ts';
import { UserError } from '../../../shared/errors.ts';
import type { AuditExposure } from '../../../shared/exposures.ts';
import { isUnanswered, type FixRow, type Item } from '../../../shared/items.ts';
import { FRAMEWORK_IDS, type FrameworkId, type ReportOptions } from '../../../shared/reports.ts';
import { KINDS } from '../../kinds/index.ts';
import type { Filter } from '../../kinds/vault/entry-filter.ts';
import type { Engine } from '../../engine-api.ts';
import { describeFilter, filterOf, narrow } from './filter.ts';
import { createPseudonyms, type Pseudonyms } from './pseudonyms.ts';

/** An item, with its entry if it is a vault's password or card. An address belongs to many entries, so it has none. */
export interface Row {
  item: Item;
  fix: FixRow | null;
}

/** The part of an audit that a report covers. With pseudonyms, only `options`, `filter` and `filteredAddresses` hold names. */
export interface Selection {
  options: ReportOptions;
  audit: AuditSummary;
  frameworks: FrameworkId[];
  filter: Filter | null;
  /** The filter in words; empty without one. */
  filterText: string;
  /** What `onlyNew` leaves out, in sentences; empty without it. */
  onlyNewText: string;
  sightingOf: (item: Item) => Sighting | null;
  /** False for what `onlyNew` leaves out of the lists. It is still counted. */
  isListed: (item: Item) => boolean;
  pseudonyms: Pseudonyms | null;
  /** A vault's entries, by rank. */
  fixRows: FixRow[];
  /** The addresses that the filtered entries use, by their real names. */
  filteredAddresses: Item[];
  exposures: AuditExposure[];
  /** A vault's rows come by rank whatever the order, with its addresses last. */
  rows(order: 'row' | 'verdict'): Iterable<Row>;
  /** The same for counting, which is far quicker: see `Results.itemsWithCounts`. */
  rowsWithCounts(examples: number): Iterable<[Row, count: number]>;
}

const ONLY_NEW =
  'Only what is new since the previous audit, or was not checked, is listed. Earlier findings may still be open: counts and controls include them.';

export function select(
  engine: Engine,
  options: ReportOptions,
  pseudonymsFor: (audit: AuditSummary) => Pseudonyms = createPseudonyms,
): Selection {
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
  const entries = KINDS[audit.kind].hasEntries ? engine.results.fixRows(audit.id) : [];
  const chosen = filter ? narrow(audit, entries, filter) : entries;
  const exposures = engine.queries.auditExposures({ id: audit.id });
  const shownExposures = pseudonyms ? exposures.map(pseudonyms.exposure) : exposures;
  const fixRows = pseudonyms ? chosen.map(pseudonyms.fixRow) : chosen;
  const addresses = new Map(chosen.flatMap((row) => row.addresses).map((item) => [item.number, item]));

  const sightingOf = engine.results.sightings(audit.id);

  /** An item with no answer may be a new match. In a first audit, everything is new. */
  function isNew(item: Item): boolean {
    if (isUnanswered(item)) return true;
    const sighting = sightingOf(item);
    return sighting !== null && (sighting.change ?? 'new') === 'new';
  }

  const entryRows = fixRows.flatMap((fix) => fix.items.map((item): Row => ({ item, fix })));
  const inEntries = new Set(entryRows.map(({ item }) => item.number));
  const standsApart = ({ number }: Item): boolean =>
    !inEntries.has(number) && (!filter || addresses.has(number));
  const rowOf = (item: Item): Row => ({ item: pseudonyms?.item(item) ?? item, fix: null });

  function* rows(order: 'row' | 'verdict'): Iterable<Row> {
    yield* entryRows;
    for (const item of engine.results.items(audit.id, order)) if (standsApart(item)) yield rowOf(item);
  }

  function* rowsWithCounts(examples: number): Iterable<[Row, number]> {
    for (const row of entryRows) yield [row, 1];
    for (const [item, count] of engine.results.itemsWithCounts(audit.id, examples))
      if (standsApart(item)) yield [rowOf(item), count];
  }

  return {
    options,
    audit: pseudonyms?.audit ?? audit,
    frameworks: FRAMEWORK_IDS.filter((framework) => options.frameworks?.includes(framework) ?? true),
    filter,
    filterText: filter ? describeFilter(pseudonyms?.filter(filter) ?? filter) : '',
    onlyNewText: options.onlyNew ? ONLY_NEW : '',
    sightingOf,
    isListed: options.onlyNew ? isNew : () => true,
    pseudonyms,
    fixRows,
    filteredAddresses: filter ? [...addresses.values()] : [],
    exposures: shownExposures,
    rows,
    rowsWithCounts,
  };
}

export function listedRows(selection: Selection, order: 'row' | 'verdict'): IteratorObject<Row, undefined> {
  return Iterator.from(selection.rows(order)).filter(({ item }) => selection.isListed(item));
}

export function listedFixRows({ fixRows, isListed, options }: Selection): FixRow[] {
  return options.onlyNew
    ? fixRows.filter(({ items, addresses }) => [...items, ...addresses].some(isListed))
    : fixRows;
}
