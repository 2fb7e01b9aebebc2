import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import type { Queries } from '../../shared/queries.ts';
import type { Series } from '../../shared/series.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { seriesLines } from '../views/list.ts';
import { overviewLines, searchLines } from '../views/overview.ts';
import { rowsWanted, type ListingOptions } from './history.ts';
import { askToKeepRecoveryKey } from './keys.ts';

export async function list(session: Session): Promise<void> {
  const series = (await session.engine()).queries.listSeries({});
  await session.output.result({ series }, () => seriesLines(series));
}

export async function overview(session: Session, options: ListingOptions): Promise<void> {
  const engine = await session.engine();
  const value = engine.queries.overview({});
  await session.output.result(value, () => overviewLines(value, engine.now(), rowsWanted(options)));
  await askToKeepRecoveryKey(session);
}

export async function search(session: Session, text: string): Promise<void> {
  if (text.trim() === '') throw badUsage('Give the text to look for.', 'search');
  const found = (await session.engine()).queries.search({ text });
  await session.output.result(found, () => searchLines(found));
}

/** By its name, or by the ID of one of its audits. */
function findSeries(queries: Queries, given: string): Pick<Series, 'kind' | 'name'> {
  const [named, another] = queries.listSeries({}).filter(({ name }) => name === given);
  if (named && !another) return { kind: named.kind, name: named.name };
  const audit = queries.listAudits({}).find(({ id }) => id === given || given === 'latest');
  if (audit) return { kind: audit.kind, name: audit.series };
  throw new UserError(
    'series-not-found',
    another ? 'Series of several kinds have that name.' : 'There is no series of that name.',
    'Give its name or the ID of one of its audits, as "exposure-audit series" lists them.',
  );
}

export async function rename(session: Session, given: string, to: string): Promise<void> {
  const { queries } = await session.engine();
  const series = findSeries(queries, given);
  const name = queries.renameSeries({ ...series, to });
  await session.output.result({ kind: series.kind, series: name }, () =>
    paragraph(`The series is now called “${name}”.`),
  );
}

export async function interval(session: Session, given: string, days: number | null): Promise<void> {
  const { queries } = await session.engine();
  const { kind, name } = findSeries(queries, given);
  queries.setInterval({ kind, name, days });
  await session.output.result({ kind, series: name, intervalDays: days }, () =>
    paragraph(days ? `“${name}” is due every ${counted(days, 'day')}.` : `“${name}” has no interval.`),
  );
}

export async function move(session: Session, given: string, to: string): Promise<void> {
  const { id, series } = (await session.engine()).queries.moveAudit({ id: given, to });
  await session.output.result({ id, series }, () =>
    paragraph(`Audit ${id} is now in the series “${series}”.`),
  );
}
