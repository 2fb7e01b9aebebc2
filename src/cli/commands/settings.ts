import { resolve } from 'node:path';
import type { Command } from 'commander';
import { corpusTools, toProblem } from '../../core/index.ts';
import { MAX_CONCURRENCY } from '../../shared/audits.ts';
import { describeCorpus } from '../../shared/corpus.ts';
import type { DueDays } from '../../shared/deadlines.ts';
import { examples } from '../options/help.ts';
import { dueDays, textUpTo, wholeNumber } from '../options/values.ts';
import type { Session } from '../session.ts';
import { settingsLines } from '../views/setup.ts';

interface SettingsFlags {
  organisation?: string;
  preparer?: string;
  marking?: string;
  corpus?: string | false;
  pwned?: boolean;
  retention?: number | false;
  dueDays?: DueDays;
  concurrency?: number;
  maxRequests?: number | false;
}

export function addSettingsCommand(program: Command, session: Session): void {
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
    .option(
      '--due-days <days>',
      'the days to fix each of the four priorities, most urgent first, such as 1,7,30,90',
      dueDays,
    )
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
    .action((options: SettingsFlags) => settings(session, options));
}

async function settings(
  session: Session,
  { corpus, retention, maxRequests, ...rest }: SettingsFlags,
): Promise<void> {
  const { output } = session;
  const { queries } = await session.engine();
  const changes = {
    ...rest,
    ...(corpus !== undefined && {
      corpusPath: corpus ? await checkedCorpus(session, resolve(corpus)) : null,
    }),
    ...(retention !== undefined && { retentionDays: retention || null }),
    ...(maxRequests !== undefined && { recheckMaxRequests: maxRequests || null }),
  };
  if (Object.keys(changes).length > 0) queries.saveSettings(changes);
  const removed = retention && queries.applyRetention({ confirmed: true });
  if (removed) output.note(removed);
  await noteLostCorpus(session);
  const all = queries.settings({});
  const {
    theme: _theme,
    welcomed: _welcomed,
    corpusDownloadPath: _download,
    accountChangedAt: _changed,
    recoveryKeyAsked: _asked,
    ...current
  } = all;
  await output.result(current, () => settingsLines(all));
}

/** Warns when the corpus setting was lost, or "Corpus: None" would pass for the user's choice. */
export async function noteLostCorpus({ output, workspace }: Session): Promise<void> {
  const { requireCorpusSetting } = await import('../../core/engine.ts');
  try {
    requireCorpusSetting(workspace().folder);
  } catch (error) {
    const { message, remedy } = toProblem(error);
    output.note(`${message} ${remedy}`);
  }
}

async function checkedCorpus({ output }: Session, path: string): Promise<string> {
  const { notes, ...facts } = (await corpusTools()).inspectCorpus(path);
  output.note(`The corpus holds ${describeCorpus(facts)}.`);
  for (const text of notes) output.note(text);
  return path;
}
