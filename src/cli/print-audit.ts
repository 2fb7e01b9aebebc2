import type { Engine } from '../core/engine-api.ts';
import { totalsJson, type AuditSummary } from '../shared/audits.ts';
import { itemJson, type Item } from '../shared/items.ts';
import { tableOf, KIND_FACTS } from '../shared/kinds.ts';
import { pick } from '../shared/pick.ts';
import { isOwnRow, type RankedRow, type TableRow } from '../shared/table.ts';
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
  // The rest are those of the series' other tasks.
  const exposures = output.json
    ? engine.queries.auditExposures({ id: audit.id }).filter(({ items }) => items > 0)
    : [];
  if (output.json) for (const warning of statusWarnings(audit)) output.note(warning);
  const rows = output.json ? taskRows(engine, audit) : [];
  await output.result(
    {
      ...auditValue(audit),
      ...extra,
      fixList: tasksValue(rows.filter(({ subject }) => tableOf(audit.kind).subjects.includes(subject))),
      suggestions: output.json ? engine.queries.suggestions({ id: audit.id }) : [],
      exposures: exposures.flatMap(({ record, fetchedAt }) => (record ? [{ ...record, fetchedAt }] : [])),
      unavailableExposureIds: exposures.filter(({ record }) => !record).map(({ id }) => id),
    },
    text ?? (() => auditLines(engine, audit, top)),
    { name: 'items', values: itemValues(engine, audit.id, rows) },
  );
  // Output to a pipe or a file may never be read.
  if (process.stdout.isTTY) (await session.engine()).queries.markSeen({ id: audit.id });
}

export function auditValue(audit: AuditSummary): object {
  return { ...audit, totals: totalsJson(audit.totals) };
}

/** The JSON of the rows' tasks: what is to be fixed, and what has been done, decided or confirmed fixed. */
export function tasksValue(rows: TableRow[]): object[] {
  return rows
    .filter(({ status }) => status && status !== 'gone')
    .map((row) => {
      const { taskId, title, entry } = row;
      // Another file's numbers would point at the wrong items of this one.
      const items = isOwnRow(row) ? row.items : [];
      return {
        row: isOwnRow(row) ? (entry ?? items[0])?.row : null,
        label: title,
        items: items.map(({ number }) => number),
        owners: entry?.owners,
        task: taskId,
        ...pick(row, 'priority', 'status', 'reasons', 'firstSeen', 'due', 'overdue', 'isNew'),
      };
    });
}

/** The rows of the audit's table that have a task, and after them those of a vault's addresses. */
export function taskRows({ results }: Engine, { id, kind }: AuditSummary): RankedRow[] {
  return KIND_FACTS[kind].tables.flatMap((table) => results.rows(id, { kind: table.kind, onlyTasks: true }));
}

function* itemValues(engine: Engine, id: string, rows: TableRow[]): Generator<object> {
  const toValue = itemWriter(rows);
  for (const item of engine.results.items(id, 'row')) yield toValue(item);
}

/** Gives an item's JSON, with the priority of its task among these rows. */
export function itemWriter(rows: TableRow[]): (item: Item) => object {
  const priorities = new Map(
    rows
      .filter(isOwnRow)
      .flatMap(({ items, priority }) => items.map(({ number }) => [number, priority] as const)),
  );
  return (item) => itemValue(item, priorities.get(item.number) ?? 'none');
}

function itemValue(item: Item, priority: Priority): object {
  return Object.assign(itemJson(item), {
    password: item.password ?? undefined,
    card: item.card ? { ...item.card, expiry: item.card.expiry ?? undefined } : undefined,
    priority: item.kind !== 'password' && isMatch(item.verdict) ? priority : undefined,
  });
}
