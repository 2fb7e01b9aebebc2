import { Option, type Command } from 'commander';
import { ENZOIC } from '../../shared/enzoic.ts';
import { MAX_CONCURRENCY } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { ENDPOINTS } from '../../core/index.ts';
import type { LoginOptions } from '../actions/account.ts';
import type { DemoOptions } from '../actions/demo.ts';
import type { SandboxFlags } from '../actions/sandbox.ts';
import type { SettingsFlags } from '../actions/settings.ts';
import type { Session } from '../session.ts';
import { examples, FORCE_HELP } from './help.ts';
import { listOf, textUpTo, wholeNumber } from './values.ts';

const account = (): Promise<typeof import('../actions/account.ts')> => import('../actions/account.ts');

export function addStartCommands(program: Command, session: Session): void {
  program
    .command('demo')
    .summary('audit the sample files and write a report')
    .description(
      'Audits an invented vault, card list and address list against the built-in sandbox, and writes a PDF report. Needs no account, keychain, network or display.',
    )
    .option('--out <file>', 'where to write the PDF (default: a new name in this folder)')
    .option('--force', FORCE_HELP)
    .addHelpText('after', examples('demo', 'demo --out sample-report.pdf'))
    .action(async (options: DemoOptions) => (await import('../actions/demo.ts')).demo(session, options));

  // The launcher opens the app itself, and comes here only for the help or when `app` is not the first word.
  program
    .command('app')
    .description('open the desktop app')
    .argument('[file]', 'a file to open in it')
    .addHelpText('after', examples('app', 'app passwords.kdbx'))
    .action(() => {
      throw new UserError(
        'usage',
        'The app is opened by the launcher.',
        'Run "exposure-audit app", with nothing before "app".',
      );
    });
}

export function addSetupCommands(program: Command, session: Session): void {
  program
    .command('login')
    .summary("save the service's address and credentials")
    .description(
      "Tests the service's address, API key and API secret, and saves them in the system's keychain. It asks for them on a terminal. Otherwise it reads the key and then the secret from standard input, a line each.",
    )
    .option('--base-url <address>', "the service's address")
    .addOption(new Option('--enzoic', `use ${ENZOIC.baseUrl}. ${ENZOIC.note}`).conflicts('baseUrl'))
    .option('--no-test', 'save them without contacting the service')
    .addHelpText(
      'after',
      examples('login --enzoic', 'login --base-url https://api.provider.example < key-and-secret'),
    )
    .action(async (options: LoginOptions) => (await account()).login(session, options));

  program
    .command('logout')
    .description('remove the credentials, keeping the data key')
    .addHelpText('after', examples('logout'))
    .action(async () => (await account()).logout(session));

  program
    .command('status')
    .description('show the account, keys and data folder in use')
    .option('--test', 'also test the connection to the service')
    .addHelpText('after', examples('status', 'status --test'))
    .action(async (options: { test?: boolean }) => (await account()).status(session, options));

  program
    .command('settings')
    .description('show or change settings, shared with the app')
    .option('--organisation <name>', 'for reports', textUpTo(200))
    .option('--preparer <name>', 'for reports', textUpTo(200))
    .option('--marking <text>', 'for each page of a report, or "" for none', textUpTo(60))
    .option('--corpus <path>', 'a local copy of Have I Been Pwned, for every vault audit')
    .option('--no-corpus', 'use no corpus')
    .option(
      '--pwned',
      "ask Pwned Passwords in every vault audit: it is sent 5 hex characters of each password's SHA-1",
    )
    .option('--no-pwned', 'do not ask Pwned Passwords')
    .option('--retention <days>', 'remove older audits for good, starting now', wholeNumber(1, 36_500))
    .option('--no-retention', 'keep all audits')
    .option(
      '--max-requests <n>',
      'the most requests to the service for one round of re-checks of all series',
      wholeNumber(1),
    )
    .option('--no-max-requests', 'set no such limit')
    .option('--concurrency <n>', 'look-ups at a time', wholeNumber(1, MAX_CONCURRENCY))
    .addHelpText('after', examples('settings', 'settings --organisation "Larkfield Coffee" --retention 400'))
    .action(async (options: SettingsFlags) =>
      (await import('../actions/settings.ts')).settings(session, options),
    );

  program
    .command('sandbox')
    .summary('run a local stand-in for the service')
    .description(
      'Serves all five endpoints and Pwned Passwords ranges on this machine, from invented data, until Ctrl-C. Any audit that it answers is a demo.',
    )
    .option('--port <n>', 'default: any free port', wholeNumber(0, 65_535))
    .option('--latency <ms>', 'delay every reply', wholeNumber(0, 600_000))
    .option(
      '--fault <kind=share>',
      'spoil a share of replies, from 0 to 1, with reset, hang, 500, torn, oversized, html, 429, 403 or 404 (which starts a spell of 101); can be repeated',
      (text: string, earlier?: string[]) => [...(earlier ?? []), ...text.split(',')],
    )
    .option(
      '--range-lines <n>',
      'invented hashes in each range (default: 32; real: about 1900); under 16 clear nothing',
      wholeNumber(1, 100_000),
    )
    .option('--seed <n>', 'repeat the same run of faults', wholeNumber(0))
    .option('--rate-limit <n>', 'answer 429 above this many requests a second', wholeNumber(1))
    .option('--retry-after <seconds>', 'the Retry-After of each 429', wholeNumber(0))
    .option('--forbid <endpoints>', `always answer 403 on any of: ${ENDPOINTS.join(', ')}`, listOf(ENDPOINTS))
    .addHelpText(
      'after',
      examples('sandbox --port 8787', 'sandbox --latency 25 --fault reset=0.05 --fault 429=0.1'),
    )
    .action(async (options: SandboxFlags) =>
      (await import('../actions/sandbox.ts')).sandbox(session, options),
    );
}
