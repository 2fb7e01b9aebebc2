import type { AuditSummary } from '../../shared/audits.ts';
import {
  CHANGE_GROUPS,
  CHANGE_KINDS,
  listChanges,
  CHANGE_WORDS,
  type Change,
  type ChangeKind,
  type Comparison,
  type TrendPoint,
} from '../../shared/changes.ts';
import { dayOf } from '../../shared/days.ts';
import { formatCount, formatUtc } from '../../shared/format.ts';
import { bullets, facts, paragraph, section, stepToRest, type Lines } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { countColumn } from './counts.ts';
import { KIND_VIEWS } from './kinds.ts';
import { DEMO_WARNING, statusWord, warningLines } from './status.ts';

const TOP_CHANGES = 10;

function describeAudit(audit: AuditSummary): string {
  return `${audit.id} (${statusWord(audit)}), ${formatUtc(audit.startedAt)}: ${audit.name}`;
}

export function changeTable(kind: AuditSummary['kind'], changes: Change[]): Lines {
  return table<Change>(
    [
      { title: 'Item', text: ({ label }) => label, wraps: KIND_VIEWS[kind].wrapsLabels },
      { title: 'Row', text: (change) => String((change.after ?? change.before)?.row ?? ''), right: true },
      { title: 'Why', text: ({ why }) => why, wraps: true },
    ],
    changes,
  );
}

export function* comparisonLines(
  before: AuditSummary,
  after: AuditSummary,
  { demo, counts, countsByGroup, caveats }: Comparison,
  changes: Change[],
  top = TOP_CHANGES,
): Generator<string> {
  yield* warningLines(demo && DEMO_WARNING);
  yield* paragraph('What changed', { style: 'bold' });
  yield* facts([
    ['From', describeAudit(before)],
    ['To', describeAudit(after)],
  ]);
  for (const group of CHANGE_GROUPS) {
    for (const [kind, rows] of Map.groupBy(listChanges(changes, { group }), ({ change }) => change)) {
      yield* section(
        `${CHANGE_WORDS[kind]}${group === 'matches' ? '' : ', without a match'}: ${formatCount(rows.length)}`,
        changeTable(after.kind, rows.slice(0, top)),
      );
      yield* stepToRest(rows.length, top, `compare ${before.id} ${after.id}`);
    }
  }
  yield* section('Notes', bullets(caveats));
  yield* section(
    'Summary',
    table<ChangeKind>(
      [
        { title: 'Change', text: (kind) => CHANGE_WORDS[kind] },
        countColumn('Matches', (kind) => countsByGroup.matches[kind]),
        countColumn('Other', (kind) => countsByGroup.others[kind]),
        countColumn('Items', (kind) => counts[kind]),
      ],
      CHANGE_KINDS,
    ),
  );
}

export function* trendLines({ demo, series, kind }: AuditSummary, points: TrendPoint[]): Generator<string> {
  yield* warningLines(demo && DEMO_WARNING);
  yield* paragraph(`Audits of "${series}", oldest first`, { style: 'bold' });
  yield* table<TrendPoint>(
    [
      { title: 'ID', text: ({ id }) => id },
      { title: 'Started', text: ({ startedAt }) => dayOf(startedAt) },
      countColumn('Items', ({ items }) => items),
      countColumn('Matches', ({ matched }) => matched),
      countColumn('Unchecked', ({ notChecked }) => notChecked),
      ...(KIND_VIEWS[kind].trend ?? []),
      { title: '', text: ({ complete }) => (complete ? '' : 'INCOMPLETE'), style: () => 'yellow' },
    ],
    points,
  );
}
