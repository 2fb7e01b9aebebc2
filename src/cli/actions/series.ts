import { UserError } from '../../shared/errors.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../terminal/layout.ts';
import { seriesLines } from '../views/list.ts';

export async function list(session: Session): Promise<void> {
  const series = (await session.engine()).queries.listSeries({});
  await session.output.result({ series }, () => seriesLines(series));
}

export async function rename(session: Session, given: string, to: string): Promise<void> {
  const { queries } = await session.engine();
  const named = queries.listSeries({}).filter(({ name }) => name === given);
  const audit = queries.listAudits({}).find(({ id }) => id === given || given === 'latest');
  const series = named.length === 1 ? named[0] : audit && { kind: audit.kind, name: audit.series };
  if (!series) {
    throw new UserError(
      'series-not-found',
      named.length > 1 ? 'Series of several kinds have that name.' : 'There is no series of that name.',
      'Give its name or the ID of one of its audits, as "exposure-audit series" lists them.',
    );
  }
  const name = queries.renameSeries({ kind: series.kind, name: series.name, to });
  await session.output.result({ kind: series.kind, series: name }, () =>
    paragraph(`The series is now called “${name}”.`),
  );
}

export async function move(session: Session, given: string, to: string): Promise<void> {
  const { id, series } = (await session.engine()).queries.moveAudit({ id: given, to });
  await session.output.result({ id, series }, () =>
    paragraph(`Audit ${id} is now in the series “${series}”.`),
  );
}
