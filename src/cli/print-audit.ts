import type { Engine } from '../core/engine-api.ts';
import { totalsJson, type AuditSummary } from '../shared/audits.ts';
import { carriedOrNone, type Item } from '../shared/items.ts';
import { otherAnswers } from '../shared/source-use.ts';
import { isOwnRow, type TableRow } from '../shared/table.ts';
import type { Priority } from '../shared/tasks.ts';
import { isMatch } from '../shared/verdicts.ts';
import type { Session } from './session.ts';
import type { Lines } from './terminal/layout.ts';
import { auditLines } from './views/audit.ts';
import { statusWarnings } from './views/status.ts';

/** The JSON value that every audit, `show`, `resume` and `recheck` give, or `text` in its place. */
export async function printAudit(
  session: Session,
  given: string,
  { top, extra, text }: { top?: number; extra?: object; text?: () => Lines } = {},
): Promise<void> {
  const { output } = session;
  using engine = (await session.engine()).snapshot();
  const audit = engine.queries.audit({ id: given });
  const exposures = engine.queries.auditExposures({ id: audit.id });
  if (output.json) for (const warning of statusWarnings(audit)) output.note(warning);
  const rows = output.json ? engine.results.rows(audit.id, { onlyTasks: true }) : [];
  await output.result(
    {
      ...auditValue(audit),
      ...extra,
      fixList: fixListValue(rows),
      exposures: exposures.flatMap(({ record, fetchedAt }) => (record ? [{ ...record, fetchedAt }] : [])),
      unavailableExposureIds: exposures.filter(({ record }) => !record).map(({ id }) => id),
    },
    text ?? (() => auditLines(engine, audit, top)),
    { name: 'items', values: itemValues(engine, audit, rows) },
  );
  // Output to a pipe or a file may never be read.
  if (process.stdout.isTTY) (await session.engine()).queries.markSeen({ id: audit.id });
}

export function auditValue(audit: AuditSummary): object {
  return { ...audit, totals: totalsJson(audit.totals) };
}

/** By rank: what is to be fixed, and what has been done, decided or confirmed fixed. */
export function fixListValue(rows: TableRow[]): object[] {
  return rows
    .filter(({ status }) => status && status !== 'gone')
    .map((row) => {
      const { taskId, title, entry, priority, status, reasons, firstSeen, due, overdue, isNew } = row;
      // Another file's numbers would point at the wrong items of this one.
      const items = isOwnRow(row) ? row.items : [];
      return {
        row: isOwnRow(row) ? (entry ?? items[0])?.row : null,
        label: title,
        items: items.map(({ number }) => number),
        owners: entry?.owners,
        task: taskId,
        priority,
        status,
        reasons,
        firstSeen,
        due,
        overdue,
        isNew,
      };
    });
}

function* itemValues(engine: Engine, audit: AuditSummary, rows: TableRow[]): Generator<object> {
  const toValue = itemWriter(engine, audit, rows);
  for (const item of engine.results.items(audit.id, 'row')) yield toValue(item);
}

/** Gives the JSON of the audit's items. `rows` are those of its table that have a task. */
export function itemWriter(
  engine: Engine,
  { id, kind }: AuditSummary,
  rows: TableRow[],
): (item: Item) => object {
  const addresses = kind === 'vault' ? engine.results.rows(id, { kind: 'email' }) : [];
  const priorities = new Map(
    [...rows, ...addresses]
      .filter(isOwnRow)
      .flatMap(({ items, priority }) => items.map(({ number }) => [number, priority] as const)),
  );
  return (item) => itemValue(item, priorities.get(item.number) ?? 'none');
}

/** What does not apply to an item is left out. */
function itemValue(item: Item, priority: Priority): object {
  return {
    row: item.row,
    sheet: item.sheet ?? undefined,
    line: item.line ?? undefined,
    kind: item.kind,
    label: item.label,
    verdict: item.verdict,
    reason: item.reason ?? undefined,
    findings: item.findings,
    exposureIds: item.exposureIds,
    number: item.number,
    file: item.file,
    owed: item.pending,
    source: item.source ?? undefined,
    foundAt: item.foundAt,
    answeredBy: otherAnswers(item),
    password: item.password ?? undefined,
    card: item.card ? { ...item.card, expiry: item.card.expiry ?? undefined } : undefined,
    carried: carriedOrNone(item),
    priority: item.kind !== 'password' && isMatch(item.verdict) ? priority : undefined,
    decision: item.decision ?? undefined,
  };
}
