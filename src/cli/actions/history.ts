import type { Session } from '../session.ts';
import { paragraph } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { comparisonLines, trendLines } from '../views/changes.ts';
import { entryLines } from '../views/fix-list.ts';
import { listLines } from '../views/list.ts';
import { statusLines } from '../views/status.ts';
import { auditValue, fixListValue, itemWriter, printAudit } from './print-audit.ts';

export interface ListingOptions {
  top?: number;
  all?: boolean;
}

export interface ShowOptions extends ListingOptions {
  row?: number;
}

/** Undefined leaves it to the view. */
export function rowsWanted({ top, all }: ListingOptions): number | undefined {
  return all ? Infinity : top;
}

export async function list(session: Session): Promise<void> {
  const audits = (await session.engine()).queries.listAudits({});
  await session.output.result({ audits: audits.map(auditValue) }, () => listLines(audits));
}

export async function show(session: Session, given: string, options: ShowOptions): Promise<void> {
  if (options.row === undefined) return printAudit(session, given, { top: rowsWanted(options) });
  using engine = (await session.engine()).snapshot();
  const { queries } = engine;
  const audit = queries.audit({ id: given });
  const { id, kind, status, demo } = audit;
  if (kind !== 'vault')
    throw badUsage('--row is for the entries of a vault. --all prints every finding.', 'show');
  const entry = queries.entry({ id, row: options.row });
  const rows = engine.results.rows(id, { onlyTasks: true });
  const own = rows.filter(({ number }) => number === entry.number);
  const rank = own[0]?.rank ?? null;
  const toValue = itemWriter(engine, audit, own);
  const items = { items: entry.items.map(toValue), addresses: entry.addresses.map(toValue) };
  // `status` is the audit's, as everywhere. The task's is in `fixList`.
  await session.output.result(
    { ...entry, id, kind, status, demo, rank, ...items, fixList: fixListValue(own) },
    () => [...statusLines(audit), ...entryLines(audit, entry, rank)],
  );
}

export async function compare(
  session: Session,
  oldId: string,
  newId: string,
  options: ListingOptions,
): Promise<void> {
  using engine = (await session.engine()).snapshot();
  const { queries, results } = engine;
  const { changes, ...comparison } = results.changes(oldId, newId);
  const [before, after] = [queries.audit({ id: comparison.oldId }), queries.audit({ id: comparison.newId })];
  await session.output.result(
    { ...comparison, oldStatus: before.status, newStatus: after.status },
    () => comparisonLines(before, after, comparison, changes, rowsWanted(options)),
    { name: 'changes', values: changes },
  );
}

export async function trend(session: Session, given: string): Promise<void> {
  const { queries } = await session.engine();
  const audit = queries.audit({ id: given });
  const points = queries.trend({ id: audit.id });
  await session.output.result({ series: audit.series, demo: audit.demo, trend: points }, () =>
    trendLines(audit, points),
  );
}

export async function forget(session: Session, given: string): Promise<void> {
  const { queries } = await session.engine();
  const { id, kept: forgotten } = queries.audit({ id: given });
  queries.forgetAudit({ id });
  await session.output.result({ id, forgotten }, () =>
    paragraph(
      forgotten
        ? `Wiped what audit ${id} kept for re-checks. Its results remain.`
        : `Audit ${id} kept nothing for re-checks.`,
    ),
  );
}

export async function remove(session: Session, given: string): Promise<void> {
  const { queries } = await session.engine();
  const { id, name } = queries.audit({ id: given });
  queries.deleteAudit({ id });
  await session.output.result({ id, deleted: true }, () => paragraph(`Deleted audit ${id}: ${name}`));
}
