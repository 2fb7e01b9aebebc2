import { Option, type Command } from 'commander';
import {
  appVersion,
  checkedAccount,
  forgetAccount,
  keychainError,
  keyFingerprint,
  loadAccount,
  normaliseBaseUrl,
  openKeychain,
  requestsThisMonth,
  saveAccount,
  signingKey,
  type Account,
} from '../../core/index.ts';
import { ENZOIC } from '../../shared/enzoic.ts';
import { UserError, withRemedy } from '../../shared/errors.ts';
import { examples } from '../options/help.ts';
import type { Session } from '../session.ts';
import { canPrompt, prompt, readLines } from '../terminal/input.ts';
import { paragraph } from '../terminal/layout.ts';
import { connectionSentence, setupLines, type Setup } from '../views/setup.ts';
import { noteLostCorpus } from './settings.ts';

/** How long to wait for piped credentials: enough for a password manager to hand them over. */
const INPUT_PATIENCE_MS = 15_000;

interface LoginOptions {
  baseUrl?: string;
  enzoic?: boolean;
  test: boolean;
}

export function addAccountCommands(program: Command, session: Session): void {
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
    .action((options: LoginOptions) => login(session, options));

  program
    .command('logout')
    .description('remove the credentials, keeping the data key')
    .addHelpText('after', examples('logout'))
    .action(async () => {
      const removed = await forgetAccount(openKeychain(session.env));
      if (removed) await tellTheWindow(session);
      noteOverride(session);
      await session.output.result(
        { removed },
        removed
          ? 'The credentials are removed from the keychain. The data key and the audits remain.'
          : 'The keychain held no credentials.',
      );
    });

  program
    .command('status')
    .description('show the account, keys and data folder in use')
    .option('--test', 'also test the connection to the service')
    .addHelpText('after', examples('status', 'status --test'))
    .action((options: { test?: boolean }) => status(session, options));
}

async function login(session: Session, options: LoginOptions): Promise<void> {
  const { env, output } = session;
  const given = options.enzoic
    ? ENZOIC.baseUrl
    : (options.baseUrl ?? (env.EXPOSURE_AUDIT_BASE_URL || undefined));
  if (options.enzoic) output.note(ENZOIC.note);
  const baseUrl = given === undefined ? undefined : normaliseBaseUrl(given);
  const keychain = openKeychain(env);
  // Before the user is made to type what could not be saved.
  if ((await keychain.probe()) !== 'available') throw keychainError(keychain.state());
  const account = checkedAccount(await (canPrompt() ? typedAccount(baseUrl) : pipedAccount(baseUrl)));
  const connection = options.test ? await tested(session, account) : null;
  await saveAccount(keychain, account);
  await tellTheWindow(session);
  noteOverride(session);
  await output.result({ baseUrl: account.baseUrl, saved: true, connection }, () => [
    ...(connection ? paragraph(connectionSentence(connection)) : []),
    ...paragraph("The address and credentials are saved in the system's keychain."),
  ]);
}

async function typedAccount(baseUrl?: string): Promise<Account> {
  return {
    baseUrl: baseUrl ?? normaliseBaseUrl(await prompt("The service's address: ")),
    apiKey: await prompt('API key (hidden): ', { hidden: true }),
    apiSecret: await prompt('API secret (hidden): ', { hidden: true }),
  };
}

/** The key and the secret, a line each, perhaps after a line with the address. */
async function pipedAccount(given?: string): Promise<Account> {
  const hasAddress = ([first = '']: string[]): boolean => /^\s*https?:\/\//i.test(first);
  const enough = (lines: string[]): boolean => lines.length >= (hasAddress(lines) ? 3 : 2);
  const lines = process.stdin.isTTY ? [] : await readLines(enough, INPUT_PATIENCE_MS);
  const [baseUrl, apiKey, apiSecret] = hasAddress(lines) ? lines : [given, ...lines];
  if (baseUrl && apiKey && apiSecret) return { baseUrl, apiKey, apiSecret };
  throw new UserError(
    'credentials-needed',
    baseUrl
      ? 'Standard input did not hold an API key and an API secret, and there is no terminal to ask on.'
      : "The service's address was not given, and there is no terminal to ask on.",
    'Give the address with --base-url or --enzoic, and pipe in the key and then the secret, a line each.',
  );
}

async function tested(session: Session, account: Account): Promise<NonNullable<Setup['connection']>> {
  const engine = await session.engine();
  return engine.testConnection({ account }).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    throw withRemedy(error, `${error.remedy} Nothing was saved; --no-test saves them untested.`);
  });
}

async function tellTheWindow(session: Session): Promise<void> {
  try {
    (await session.engine()).queries.saveSettings({ accountChangedAt: new Date().toISOString() });
  } catch {
    // The keychain has changed, and that must not be reported as failed for a fault of the database.
  }
}

function noteOverride({ env, output }: Session): void {
  if (env.EXPOSURE_AUDIT_API_KEY || env.EXPOSURE_AUDIT_API_SECRET)
    output.note('The credentials in the environment are still set, and come ahead of the keychain.');
}

async function status(session: Session, { test }: { test?: boolean }): Promise<void> {
  const { env } = session;
  const { folder, name } = session.workspace();
  const { keychain } = session.keyStores();
  const { dataKey, origin: dataKeyOrigin, keyFile } = await session.keys();
  const { account, baseUrl, origin } = await loadAccount(env, keychain);
  const engine = await session.engine();
  await noteLostCorpus(session);
  const audits = engine.queries.listAudits({});
  const { corpusPath, pwned } = engine.queries.settings({});
  const setup: Setup = {
    version: appVersion(),
    workspace: name,
    dataFolder: folder,
    baseUrl,
    credentials: origin,
    dataKey: dataKeyOrigin,
    keyFile,
    keychain: keychain.state(),
    signerFingerprint: dataKey.lasting ? keyFingerprint(signingKey(dataKey)) : null,
    corpusPath,
    pwned,
    audits: audits.length,
    incomplete: audits.filter((audit) => audit.status === 'incomplete').length,
    connection: test ? await engine.testConnection({ account }) : null,
    requestsThisMonth: requestsThisMonth(folder, baseUrl),
  };
  await session.output.result(setup, () => setupLines(setup));
}
