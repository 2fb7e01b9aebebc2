import type { Engine } from '../../core/engine-api.ts';
import { describeDecision, verdictName } from '../../core/index.ts';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../shared/audits.ts';
import { exposureNames } from '../../shared/exposures.ts';
import { FINDING_TYPES } from '../../shared/findings.ts';
import { counted, formatCount, formatDay } from '../../shared/format.ts';
import {
  PRIORITY_WORDS,
  STATUS_WORDS,
  type Entry,
  type EntryDetail,
  type FixRow,
  type Item,
} from '../../shared/items.ts';
import { COMMONNESS_WORDS, STRENGTH_WORDS } from '../../shared/passwords.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import { SOURCE_NAMES } from '../../shared/source-use.ts';
import { describeTally, type TriageRow } from '../../shared/triage.ts';
import { VERDICT_WORDS } from '../../shared/verdicts.ts';
import { bullets, facts, paragraph, section, step, type Lines, type Style } from '../terminal/layout.ts';
import { describeMarks } from './marks.ts';

const REASONS_SHOWN = 2;
const HEADING_STYLES: Record<string, Style> = {
  [STATUS_WORDS.unchanged]: ['bold', 'red'],
  [PRIORITY_WORDS.urgent]: ['bold', 'red'],
  [PRIORITY_WORDS.high]: ['bold', 'yellow'],
};

function headline({ entry, verdict, findings }: Pick<FixRow, 'entry' | 'verdict' | 'findings'>): string {
  const problems = [VERDICT_WORDS[verdict].name, ...findings.map((finding) => FINDING_TYPES[finding].name)];
  return `${entry.title} (row ${entry.row}): ${problems.join(', ')}`;
}

function describeDue({ due, overdue }: TriageRow): string {
  return due ? `${overdue ? 'overdue since' : 'due'} ${formatDay(due)}` : '';
}

export function* fixListLines(engine: Engine, { id }: AuditSummary, top: number): Generator<string> {
  const listed = engine.results.triage(id).filter(({ status }) => status !== null && status !== 'fixed');
  const heading = ({ status, priority }: TriageRow): string =>
    status === 'open' || status === null ? PRIORITY_WORDS[priority] : STATUS_WORDS[status];
  const sizes = Map.groupBy(listed, heading);
  const rows = listed.slice(0, top);
  const digits = String(rows.length).length;
  const lead = ' '.repeat(digits + 4);
  let position = 0;
  for (const [title, group] of Map.groupBy(rows, heading)) {
    const count = counted(sizes.get(title)?.length ?? 0, 'entry', 'entries');
    yield* ['', ...paragraph(`${title}: ${count}`, { style: HEADING_STYLES[title] ?? 'bold' })];
    for (const row of group) {
      const { entry } = row;
      if (!entry) continue;
      const decisions = row.items.map(({ decision }) => describeDecision(decision));
      const where = [entry.username, entry.site, describeMarks(entry), ...decisions, describeDue(row)].filter(
        Boolean,
      );
      const number = String(++position).padStart(digits);
      yield* paragraph(headline({ ...row, entry }), { lead: `  ${number}. `, style: 'bold' });
      if (where.length > 0) yield* paragraph(where.join(', '), { lead, style: 'dim' });
      yield* paragraph([...row.why.slice(0, REASONS_SHOWN), ...row.actions.slice(0, 1)].join(' '), { lead });
    }
  }
  if (listed.length > rows.length)
    yield* step(`${formatCount(listed.length - rows.length)} more on the fix list:`, `show ${id} --all`);
}

/** Once there is any: what is still open, and each owner's share. */
export function* progressLines(engine: Engine, { id }: AuditSummary): Generator<string> {
  const progress = engine.queries.progress({ id });
  const { unchanged, overdue, done, decided, fixed, owners } = progress;
  if (unchanged + overdue + done + decided + fixed + owners.length === 0) return;
  yield* section('Progress', [
    ...paragraph(`${describeTally(progress)}.`),
    ...bullets(owners.map((tally) => `${tally.owner ?? 'No owner'}: ${describeTally(tally)}`)),
  ]);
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

export function* entryLines(audit: AuditSummary, detail: EntryDetail, row?: TriageRow): Generator<string> {
  const { entry, rank, priority, exposures } = detail;
  const nameOf = exposureNames(exposures);
  yield* paragraph(headline(detail), { style: 'bold' });
  yield* facts([
    ['Priority', `${PRIORITY_WORDS[priority]}${rank === null ? '' : ` (rank ${rank})`}`],
    ['Status', row?.status ? [STATUS_WORDS[row.status], describeDue(row)].filter(Boolean).join(', ') : ''],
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
