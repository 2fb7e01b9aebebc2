import type { Command } from 'commander';
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import type { Queries } from '../../shared/queries.ts';
import { MAX_INTERVAL_DAYS, type Series } from '../../shared/series.ts';
import { examples, ID_HELP } from '../options/help.ts';
import { textUpTo, wholeNumber } from '../options/values.ts';
import type { Session } from '../session.ts';
import { seriesLines } from '../views/list.ts';

export function addSeriesCommands(program: Command, session: Session): void {
  const series = program
    .command('series')
    .summary('list, rename or schedule series, or move an audit')
    .description(
      'A series is one vault, card file or address list, followed over time. It owns its audits, marks and decisions.',
    )
    .addHelpText(
      'after',
      examples('series', 'series rename "bitwarden export" Staff', 'series move latest Staff'),
    );
  series
    .command('list', { isDefault: true })
    .description('list the series')
    .action(async () => {
      const series = (await session.engine()).queries.listSeries({});
      await session.output.result({ series }, () => seriesLines(series));
    });
  series
    .command('rename')
    .description('rename a series')
    .argument('<series>', 'its name, or the ID of one of its audits')
    .argument('<name>', 'the new name', textUpTo(200))
    .action(async (given: string, to: string) => {
      const { queries } = await session.engine();
      const series = findSeries(queries, given);
      const name = queries.renameSeries({ ...series, to });
      await session.output.result({ kind: series.kind, series: name }, `The series is now called “${name}”.`);
    });
  series
    .command('interval')
    .description('say how often a series is due for a re-check or a new file')
    .argument('<series>', 'its name, or the ID of one of its audits')
    .argument(
      '<days>',
      'a number of days, or "none"',
      (text) => text !== 'none' && wholeNumber(1, MAX_INTERVAL_DAYS)(text),
    )
    .action((given: string, days: number | false) => interval(session, given, days || null));
  series
    .command('move')
    .description('move an audit, with its re-checks, to another series or a new one')
    .argument('<id>', ID_HELP)
    .argument('<name>', "the series' name", textUpTo(200))
    .action(async (given: string, to: string) => {
      const { id, series } = (await session.engine()).queries.moveAudit({ id: given, to });
      await session.output.result({ id, series }, `Audit ${id} is now in the series “${series}”.`);
    });
}

/** Finds a series by its name, or by the ID of one of its audits. */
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

async function interval(session: Session, given: string, days: number | null): Promise<void> {
  const { queries } = await session.engine();
  const { kind, name } = findSeries(queries, given);
  queries.setInterval({ kind, name, days });
  await session.output.result(
    { kind, series: name, intervalDays: days },
    days ? `“${name}” is due every ${counted(days, 'day')}.` : `“${name}” has no interval.`,
  );
}
