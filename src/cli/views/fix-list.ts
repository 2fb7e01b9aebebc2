import type { Engine } from '../../core/engine-api.ts';
import { describeDecision, exposureNames, verdictName } from '../../core/index.ts';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../shared/audits.ts';
import { FINDING_TYPES } from '../../shared/findings.ts';
import { counted, formatCount, formatDay } from '../../shared/format.ts';
import {
  PRIORITY_WORDS,
  type Entry,
  type EntryDetail,
  type FixRow,
  type Item,
  type Priority,
} from '../../shared/items.ts';
import { COMMONNESS_WORDS, STRENGTH_WORDS } from '../../shared/passwords.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import { SOURCE_NAMES } from '../../shared/source-use.ts';
import { VERDICT_WORDS } from '../../shared/verdicts.ts';
import { bullets, facts, paragraph, section, step, type Lines, type Style } from '../terminal/layout.ts';
import { describeMarks } from './marks.ts';

const LONGEST_PAGE = 1000;
const REASONS_SHOWN = 2;
const PRIORITY_STYLES: Partial<Record<Priority, Style>> = {
  urgent: ['bold', 'red'],
  high: ['bold', 'yellow'],
};

function headline({ entry, verdict, findings }: FixRow): string {
  const problems = [VERDICT_WORDS[verdict].name, ...findings.map((finding) => FINDING_TYPES[finding].name)];
  return `${entry.title} (row ${entry.row}): ${problems.join(', ')}`;
}

export function* fixListLines(engine: Engine, { id }: AuditSummary, top: number): Generator<string> {
  const page = engine.queries.fixList({ id, toFixOnly: true, limit: Math.min(top, LONGEST_PAGE) });
  const rows =
    top > LONGEST_PAGE
      ? engine.results
          .fixRows(id)
          .filter(({ rank }) => rank !== null)
          .slice(0, top)
      : page.rows;
  const digits = String(rows.length).length;
  const lead = ' '.repeat(digits + 4);
  for (const [priority, group] of Map.groupBy(rows, (row) => row.priority)) {
    const count = counted(page.priorities[priority], 'entry', 'entries');
    yield* [
      '',
      ...paragraph(`${PRIORITY_WORDS[priority]}: ${count}`, { style: PRIORITY_STYLES[priority] ?? 'bold' }),
    ];
    for (const row of group) {
      const decisions = row.items.map(({ decision }) => describeDecision(decision));
      const where = [row.entry.username, row.entry.site, describeMarks(row.entry), ...decisions].filter(
        Boolean,
      );
      yield* paragraph(headline(row), { lead: `  ${String(row.rank).padStart(digits)}. `, style: 'bold' });
      if (where.length > 0) yield* paragraph(where.join(', '), { lead, style: 'dim' });
      yield* paragraph([...row.why.slice(0, REASONS_SHOWN), ...row.actions.slice(0, 1)].join(' '), { lead });
    }
  }
  if (page.total > rows.length)
    yield* step(`${formatCount(page.total - rows.length)} more on the fix list:`, `show ${id} --all`);
}

function describeItem(audit: AuditSummary, item: Item): string {
  const { kind, verdict, reason, source, password, card } = item;
  const details = [
    source && SOURCE_NAMES[source],
    password?.commonness && COMMONNESS_WORDS[password.commonness],
    typeof password?.strength === 'number' && `Strength: ${STRENGTH_WORDS[password.strength]?.toLowerCase()}`,
    describeDecision(item.decision),
  ].filter(Boolean);
  const name =
    kind === 'email'
      ? item.label
      : card?.last4
        ? `${card.brand} ending ${card.last4}`
        : `The ${ITEM_KIND_WORDS[kind].one}`;
  const sentences = [`${name} (item ${item.number}): ${verdictName(audit, kind, verdict)}`, ...details];
  return `${sentences.join('. ')}.${reason ? ` ${REASON_WORDS[reason]}` : ''}`;
}

function entryNames(entries: Entry[]): Lines {
  return bullets(entries.map(({ title, row }) => `${title} (row ${row})`));
}

export function* entryLines(audit: AuditSummary, detail: EntryDetail): Generator<string> {
  const { entry, rank, priority, exposures } = detail;
  const nameOf = exposureNames(exposures);
  yield* paragraph(headline(detail), { style: 'bold' });
  yield* facts([
    ['Priority', `${PRIORITY_WORDS[priority]}${rank === null ? '' : ` (rank ${rank})`}`],
    ['Site', entry.site],
    ['Username', entry.username],
    ['Folder', entry.folders.join('; ')],
    ['Changed', entry.passwordChangedAt && formatDay(entry.passwordChangedAt)],
    ['One-time code', entry.hasOneTimeCode && 'Stored'],
    ['Marks', describeMarks({ ...entry, owner: entry.owners.join('; ') || null })],
  ]);
  yield* section(
    'Items',
    bullets([...detail.items, ...detail.addresses].map((item) => describeItem(audit, item))),
  );
  yield* section('Why', bullets(detail.why));
  yield* section('What to do', bullets(detail.actions));
  yield* section('Same password', entryNames(detail.sharedWith));
  yield* section('Similar password', entryNames(detail.similarTo));
  yield* section(
    'Exposures',
    bullets(exposures.map(({ id }) => `${nameOf(id).title}, ${nameOf(id).date}: ${id}`)),
  );
}
