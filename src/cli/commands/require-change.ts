import { Option, type Command } from 'commander';
import { LONGEST_REQUEST_REASON, type LoginSelection } from '../../shared/requests.ts';
import { examples } from '../options/help.ts';
import { rowsWanted, withListing, type ListingOptions } from '../options/listing.ts';
import { day, repeated, textUpTo, wholeNumber } from '../options/values.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { planLines } from '../views/requests.ts';

const NAME = 'require-change';

interface Options extends ListingOptions {
  reason?: string;
  due?: string;
  series?: string;
  person?: string;
  site?: string;
  folder?: string[];
  row?: number[];
  dryRun?: boolean;
  withdraw?: number;
}

export function addRequireChangeCommand(program: Command, session: Session): void {
  withListing(program.command(NAME), 'logins')
    .summary("require new passwords, as for a leaver or a vendor's breach")
    .description(
      'Opens a task for each selected login, and for every other login of the workspace that has one of their passwords. The next export shows which were changed, and the overview counts them.',
    )
    .option('--reason <text>', 'why; handouts and reports show it', textUpTo(LONGEST_REQUEST_REASON))
    .option('--due <date>', 'the deadline, which sets the priority (default: as for "Fix now")', day)
    .option('--series <name>', 'select in this vault only (default: all)', textUpTo(220))
    .option('--person <address>', 'the logins saved with this address, and those it owns', textUpTo(1000))
    .option('--site <host>', 'the logins of this site and its subdomains', textUpTo(1000))
    .option('--folder <name>', 'a folder, with its subfolders; can be repeated', repeated(textUpTo(1000)))
    .option('--row <n>', 'a row of the latest audit; can be repeated', repeated(wholeNumber(1)))
    .option('--dry-run', 'show the logins, and stop')
    .addOption(
      new Option('--withdraw <n>', 'withdraw the whole request of this number')
        .argParser(wholeNumber(1))
        .conflicts(['reason', 'due', 'series', 'person', 'site', 'folder', 'row', 'dryRun']),
    )
    .addHelpText(
      'after',
      examples(
        `${NAME} --person ann@firm.example --reason "Has left"`,
        `${NAME} --site pay.example --reason "Breach" --dry-run`,
        `${NAME} --withdraw 1`,
      ),
    )
    .action((options: Options) => requireChange(session, options));
}

function selectionOf({ series, person, site, folder, row }: Options): LoginSelection {
  const [given, another] = [
    person !== undefined && { person: person.trim() },
    site !== undefined && { site: site.trim() },
    folder && { folders: folder },
    row && { rows: row },
  ].flatMap((one) => one || []);
  if (!given || another || [person, site, ...(folder ?? [])].some((text) => text?.trim() === ''))
    throw badUsage('Say which logins, with one of --person, --site, --folder and --row.', NAME);
  return { series, ...given };
}

async function requireChange(session: Session, options: Options): Promise<void> {
  const { output } = session;
  const { withdraw, due, dryRun = false } = options;
  if (withdraw !== undefined) {
    (await session.engine()).queries.withdrawRequest({ request: withdraw });
    return output.result({ id: withdraw, withdrawn: true }, () =>
      paragraph(`Request ${withdraw} is withdrawn. Tasks that have other reasons stay open.`),
    );
  }
  const on = selectionOf(options);
  const reason = options.reason?.trim();
  if (!reason) throw badUsage('Say why, with --reason.', NAME);
  const { queries } = await session.engine();
  const plan = dryRun
    ? { id: null, ...queries.planRequest({ on, due }) }
    : queries.requireChange({ on, due, reason });
  await output.result({ dryRun, ...plan }, () => planLines(plan, rowsWanted(options)));
}
