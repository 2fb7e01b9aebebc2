import { countChanges, type Change, type Comparison, type TrendPoint } from '../../../shared/changes.ts';
import { UserError } from '../../../shared/errors.ts';
import { isOwnRow } from '../../../shared/table.ts';
import type { Engine } from '../../engine-api.ts';
import type { EntryFilter } from '../../series/marks.ts';
import { isInFilter } from './filter.ts';
import type { ReportSelection } from './selection.ts';

export interface ReportComparison extends Comparison {
  oldStartedAt: string;
  changes: Change[];
}

export interface History {
  comparison: ReportComparison | null;
  /** Up to and including this audit. Empty under a filter, since its figures cover whole audits. */
  trend: TrendPoint[];
}

export function history(engine: Engine, selection: ReportSelection): History {
  const { audit, options, filter } = selection;
  const points = engine.queries.trend({ id: audit.id });
  const trend = points.slice(0, points.findIndex(({ id }) => id === audit.id) + 1);
  const oldId =
    options.compareWith === undefined
      ? engine.queries.previousAudit({ id: audit.id })?.id
      : options.compareWith;
  return {
    comparison: typeof oldId === 'string' ? compare(engine, selection, oldId) : null,
    trend: filter || options.compareWith === null ? [] : trend,
  };
}

function compare(
  engine: Engine,
  { audit, filter, pseudonyms }: ReportSelection,
  oldId: string,
): ReportComparison {
  const old = engine.queries.audit({ id: oldId });
  const { changes: all, ...comparison } = engine.results.changes(old.id, audit.id, pseudonyms !== null);
  if (comparison.oldId === audit.id) {
    throw new UserError(
      'not-earlier',
      'A report can be compared only with an earlier audit.',
      'Choose an audit of an export that was read before this one.',
    );
  }
  let changes = all;
  if (filter) {
    const before = itemNumbers(engine, old.id, filter);
    const after = itemNumbers(engine, audit.id, filter);
    changes = all.filter((change) =>
      change.after ? after.has(change.after.number) : before.has(change.before?.number ?? 0),
    );
  }
  return {
    ...comparison,
    ...countChanges(changes),
    oldStartedAt: old.startedAt,
    changes: pseudonyms ? changes.map(pseudonyms.change) : changes,
  };
}

function itemNumbers(engine: Engine, id: string, filter: EntryFilter): Set<number> {
  const rows = engine.results.rows(id).filter((row) => isOwnRow(row) && isInFilter(row, filter));
  return new Set(rows.flatMap((row) => [...row.items, ...row.addresses]).map(({ number }) => number));
}
