// The figures above a series' table. Each is counted by the condition that filters the table for it.
import { missedTotal, verdictTotal } from '../../shared/audits.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import type { ProblemCount, SeriesSummary } from '../../shared/series-summary.ts';
import { PROBLEMS, TASK_CHANGES } from '../../shared/table.ts';
import { sum, zeroes } from '../../shared/totals.ts';
import { historyOf } from '../series/history.ts';
import type { Db } from '../store/database.ts';
import { countChanges, countProblems, countRows, exposedByRow } from '../store/table-counts.ts';
import type { AuditScope } from '../store/table-query.ts';
import { exposedCounts } from './overview.ts';
import { openSuggestions } from './suggestions.ts';
import { tableQuery } from './table.ts';

function added(counts: ProblemCount[]): ProblemCount {
  return { all: sum(counts.map(({ all }) => all)), open: sum(counts.map(({ open }) => open)) };
}

export function seriesSummary(db: Db, scope: AuditScope): SeriesSummary {
  const { audit, newAfter } = scope;
  const query = tableQuery(db, scope);
  const groups = countProblems(db, query);
  const problems = PROBLEMS.map((one) => [
    one,
    added(groups.filter((group) => group.problems.includes(one))),
  ]);
  const [, ...others] = KIND_FACTS[audit.kind].tables;
  const addresses = others.flatMap(({ kind }) =>
    countProblems(db, tableQuery(db, scope, { kind, problem: 'exposed' })),
  );
  const notChecked = verdictTotal(audit.totals, 'not-checked');
  const before = historyOf(db, audit.seriesNumber, audit.demo).findLast(({ number }) => number <= newAfter);
  return {
    tasks: added(groups),
    problems: Object.fromEntries(problems) as SeriesSummary['problems'],
    exposed: exposedCounts([...exposedByRow(db, query).values()].flat()),
    addresses: added(addresses),
    missedElsewhere: sum(scope.others.map(({ totals }) => missedTotal(totals))),
    notChecked: notChecked && (countRows(db, { ...query, view: { verdict: 'not-checked' } }) ?? notChecked),
    suggestions: new Set(openSuggestions(db, audit).map(({ row }) => row)).size,
    since: before && before.id !== audit.id ? before.startedAt : null,
    changes: { ...zeroes(TASK_CHANGES), ...countChanges(db, query) },
  };
}
