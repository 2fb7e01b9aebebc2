import type { Engine } from '../../core/engine-api.ts';
import { rankingOf } from '../../core/index.ts';
import { totalsJson, type AuditSummary } from '../../shared/audits.ts';
import { carriedOrNone, type Item } from '../../shared/items.ts';
import { otherAnswers } from '../../shared/source-use.ts';
import type { TriageRow } from '../../shared/triage.ts';
import { isMatch } from '../../shared/verdicts.ts';
import type { Session } from '../session.ts';
import type { Lines } from '../terminal/layout.ts';
import { auditLines } from '../views/audit.ts';
import { statusWarnings } from '../views/status.ts';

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
  await output.result(
    {
      ...auditValue(audit),
      ...extra,
      fixList: output.json && fixListValue(engine.results.triage(audit.id)),
      exposures: exposures.flatMap(({ record, fetchedAt }) => (record ? [{ ...record, fetchedAt }] : [])),
      unavailableExposureIds: exposures.filter(({ record }) => !record).map(({ id }) => id),
    },
    text ?? (() => auditLines(engine, audit, top)),
    { name: 'items', values: itemValues(engine, audit.id) },
  );
  // Output to a pipe or a file may never be read.
  if (process.stdout.isTTY) (await session.engine()).queries.markSeen({ id: audit.id });
}

/** `source` is the name that programs know the series by. */
export function auditValue(audit: AuditSummary): object {
  return { ...audit, source: audit.series, totals: totalsJson(audit.totals) };
}

/** By rank: what is to be fixed, and what has been done, decided or confirmed fixed. */
export function fixListValue(rows: TriageRow[]): object[] {
  return rows
    .filter(({ status }) => status)
    .map(({ title, entry, items, priority, status, firstSeen, due, overdue }) => ({
      row: (entry ?? items[0])?.row,
      label: title,
      items: items.map(({ number }) => number),
      owners: entry?.owners,
      priority,
      status,
      firstSeen,
      due,
      overdue,
    }));
}

function* itemValues(engine: Engine, id: string): Generator<object> {
  for (const item of engine.results.items(id, 'row')) yield itemValue(item);
}

/** What does not apply to an item is left out. */
export function itemValue(item: Item): object {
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
    answeredBy: otherAnswers(item),
    password: item.password ?? undefined,
    card: item.card ? { ...item.card, expiry: item.card.expiry ?? undefined } : undefined,
    carried: carriedOrNone(item),
    priority: item.kind !== 'password' && isMatch(item.verdict) ? rankingOf(item).priority : undefined,
    decision: item.decision ?? undefined,
  };
}
