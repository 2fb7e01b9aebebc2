import type { Engine } from '../../core/engine-api.ts';
import { describeDecision, verdictName } from '../../core/index.ts';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../shared/audits.ts';
import { exposureNames } from '../../shared/exposures.ts';
import { counted, formatCount, formatDay, joined } from '../../shared/format.ts';
import type { Entry, Item } from '../../shared/items.ts';
import { COMMONNESS_WORDS, STRENGTH_WORDS } from '../../shared/passwords.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import { SOURCE_NAMES } from '../../shared/source-use.ts';
import { SUGGESTION_WORDS } from '../../shared/suggestions.ts';
import { type EntryDetail, type TableRow } from '../../shared/table.ts';
import { describeTally, isOutstanding, PRIORITY_WORDS, STATUS_WORDS } from '../../shared/tasks.ts';
import { sum } from '../../shared/totals.ts';
import { VERDICT_WORDS } from '../../shared/verdicts.ts';
import {
  bullets,
  facts,
  paragraph,
  section,
  stepToRest,
  type Lines,
  type Style,
} from '../terminal/layout.ts';
import { describeMarks } from './marks.ts';
import { describeDue, describePlace, priorityOrStatus } from './tasks.ts';

const REASONS_SHOWN = 2;

function headingStyle([row]: TableRow[]): Style {
  const open = row?.status === 'open' ? row.priority : undefined;
  if (row?.status === 'unchanged' || open === 'urgent') return ['bold', 'red'];
  return open === 'high' ? ['bold', 'yellow'] : 'bold';
}

function headline(row: TableRow): string {
  const verdict = row.items.length > 0 ? [VERDICT_WORDS[row.verdict].name] : [];
  const problems = [...verdict, ...row.faults].join(', ');
  return `${row.title} (${describePlace(row)})${problems && `: ${problems}`}`;
}

function commonness({ items }: TableRow): string[] {
  return items.flatMap(({ password }) =>
    password?.commonness ? `${COMMONNESS_WORDS[password.commonness]}.` : [],
  );
}

export function* entryTaskLines(engine: Engine, { id }: AuditSummary, top: number): Generator<string> {
  const isListed = ({ status }: Pick<TableRow, 'status'>): boolean => isOutstanding(status);
  const rows = engine.results.rows(id, { onlyTasks: true, limit: top }).filter(isListed);
  const counts = engine.results.taskCounts(id).filter(isListed);
  const sizes = Map.groupBy(counts, ({ status, priority }) =>
    priorityOrStatus({ status, priority: priority ?? 'none' }),
  );
  const total = (some: typeof counts = []): number => sum(some.map(({ count }) => count));
  const digits = String(rows.length).length;
  const lead = ' '.repeat(digits + 4);
  let position = 0;
  for (const [title, group] of Map.groupBy(rows, priorityOrStatus)) {
    const count = counted(total(sizes.get(title)), 'entry', 'entries');
    yield* ['', ...paragraph(`${title}: ${count}`, { style: headingStyle(group) })];
    for (const row of group) {
      const { entry } = row;
      const where = [
        ...(entry ? [entry.username, entry.site, describeMarks(entry)] : []),
        describeDecision(row.decision, row.subject),
        describeDue(row),
        row.isNew && 'new',
      ].filter(Boolean);
      const why = [...row.why.slice(0, REASONS_SHOWN), ...commonness(row)];
      const number = String(++position).padStart(digits);
      yield* paragraph(headline(row), { lead: `  ${number}. `, style: 'bold' });
      if (where.length > 0) yield* paragraph(where.join(', '), { lead, style: 'dim' });
      yield* paragraph([...why, ...row.actions.slice(0, 1)].join(' '), { lead });
    }
  }
  yield* stepToRest(total(counts), rows.length, `show ${id}`);
}

/** What is open in the series, and each owner's share. Left out where it would only repeat the lists above. */
export function* progressLines(engine: Engine, { id, kind, extent }: AuditSummary): Generator<string> {
  const progress = engine.queries.progress({ id });
  const { unchanged, overdue, done, decided, fixed, owners } = progress;
  const isUntouched = unchanged + overdue + done + decided + fixed + progress.new + owners.length === 0;
  if (isUntouched && extent === 'whole') return;
  const news = progress.new > 0 ? ` New since the audit before: ${formatCount(progress.new)}.` : '';
  yield* section('Progress', [
    ...paragraph(`${describeTally(progress, kind)}.${news}`),
    ...bullets(owners.map((tally) => `${tally.owner ?? 'No owner'}: ${describeTally(tally)}`)),
  ]);
}

function describeItem(audit: AuditSummary, item: Item): string {
  const { kind, verdict, reason, source, foundAt, password, card } = item;
  const details = [
    source && `${SOURCE_NAMES[source]}${foundAt ? `, on ${formatDay(foundAt)}` : ''}`,
    password?.commonness && COMMONNESS_WORDS[password.commonness],
    typeof password?.strength === 'number' && `Strength: ${STRENGTH_WORDS[password.strength]?.toLowerCase()}`,
    describeDecision(item.decision, audit.kind),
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

export function* entryLines(
  audit: AuditSummary,
  detail: EntryDetail,
  rank: number | null,
): Generator<string> {
  const { entry, taskId, status, priority, exposures } = detail;
  const nameOf = exposureNames(exposures);
  yield* paragraph(headline(detail), { style: 'bold' });
  yield* facts([
    ['Priority', `${PRIORITY_WORDS[priority]}${rank === null ? '' : ` (rank ${rank})`}`],
    ['Status', status && joined(', ', [STATUS_WORDS[status], describeDue(detail)])],
    ['Task', taskId],
    ['Site', entry.site],
    ['Change it at', detail.changePassword?.isListed && detail.changePassword.url],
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
  yield* section(
    'Suggestions',
    bullets(
      detail.suggestions.map(
        ({ code, isDismissed }) => `${SUGGESTION_WORDS[code].text}${isDismissed ? ' Dismissed.' : ''}`,
      ),
    ),
  );
  yield* section('Same password', entryNames(detail.sharedWith));
  yield* section('Similar password', entryNames(detail.similarTo));
  yield* section(
    'Exposures',
    bullets(exposures.map(({ id }) => `${nameOf(id).title}, ${nameOf(id).date}: ${id}`)),
  );
}
