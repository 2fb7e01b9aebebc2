import { resolve } from 'node:path';
import type { Command } from 'commander';
import { corpusTools } from '../../core/index.ts';
import { MAX_CONCURRENCY } from '../../shared/audits.ts';
import { EXIT } from '../exit-status.ts';
import { examples } from '../options/help.ts';
import { wholeNumber } from '../options/values.ts';
import type { Session } from '../session.ts';
import { progressDisplay } from '../terminal/progress.ts';
import { buildLines, checkLines, downloadLines } from '../views/corpus.ts';

export function addCorpusCommands(program: Command, session: Session): void {
  const corpus = program
    .command('corpus')
    .summary('keep a copy of Pwned Passwords for offline audits')
    .description(
      'Keeps all of Pwned Passwords in a compact form of about 9 GB, so that passwords can be checked with nothing sent. The folder can be copied to a machine with no network.',
    )
    .addHelpText('after', examples('corpus download pwned', 'settings --corpus pwned'));

  corpus
    .command('download')
    .summary('fetch it, go on fetching it, or update it')
    .description(
      'Fetches every range into the compact form. Ctrl-C pauses it. Run it again to go on or, once it is complete, to update it. Exits with 3 while it is incomplete.',
    )
    .argument('<dir>', 'a new or empty folder, or one that holds a compact corpus')
    .option('--concurrency <n>', 'requests at a time (default: 32)', wholeNumber(1, MAX_CONCURRENCY))
    .addHelpText('after', examples('corpus download pwned'))
    .action(async (given: string, flags: { concurrency?: number }) => {
      const { downloadCorpus } = await corpusTools();
      const path = resolve(given);
      const onProgress = progressDisplay(session.output);
      const result = await session.cancellable((signal) =>
        downloadCorpus(path, { ...flags, signal, onProgress }),
      );
      if (!result.complete) session.status = EXIT.incomplete;
      await session.output.result({ path, ...result }, () => downloadLines(path, result));
    });

  corpus
    .command('build')
    .summary('make it from a text download')
    .description(
      'Makes the compact form from a text corpus. One that is in the folder is replaced only at the end, so the disk needs room for both. Exits with 3 if parts of the text are missing.',
    )
    .argument('<from>', 'the SHA-1 file in order of hash, or a folder of prefix files, nested or not')
    .argument('<dir>', 'a new or empty folder, or one whose compact corpus is to be replaced')
    .addHelpText('after', examples('corpus build pwnedpasswords.txt pwned'))
    .action(async (from: string, given: string) => {
      const { buildCorpus } = await corpusTools();
      const path = resolve(given);
      const result = await buildCorpus(resolve(from), path, progressDisplay(session.output));
      if (!result.complete) session.status = EXIT.incomplete;
      await session.output.result({ path, ...result }, () => buildLines(path, result));
    });

  corpus
    .command('check')
    .summary('list its missing and damaged ranges')
    .description(
      'Reads every range against its checksum and the size of the others. Exits with 1 if any is missing, damaged or incomplete.',
    )
    .argument('<dir>', 'the folder of a compact corpus')
    .addHelpText('after', examples('corpus check pwned'))
    .action(async (given: string) => {
      const { checkCorpus } = await corpusTools();
      const path = resolve(given);
      const result = await checkCorpus(path, progressDisplay(session.output));
      if (result.faults.length > 0) session.status = EXIT.needsAction;
      await session.output.result({ path, ...result }, () => checkLines(path, result));
    });
}
