import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { inSlices } from './slices.ts';
import { exposedIn } from '../passwords.ts';
import type { Setup, Source } from '../source.ts';

const GONE = {
  code: 'corpus-gone',
  text: 'The corpus that this audit was given was not there when it was needed. Connect its disk, name another with --corpus, or do without it with --no-corpus.',
};

function pathOf({ options, earlier, settings, sample }: Setup): string | null {
  const paths = [options.corpusPath, earlier.corpusPath, sample ? null : settings.corpusPath];
  return paths.find((path) => path !== undefined) ?? null;
}

export const corpusSource: Source = {
  id: 'corpus',
  takes: { password: 'Passwords were looked up in a corpus of hashes held on the computer.' },
  option: 'corpusPath',
  isChosen: (setup) => Boolean(pathOf(setup)),
  async open(setup) {
    const path = pathOf(setup) ?? '';
    // The rest of the audit may not need it, so it is no reason to refuse.
    if (setup.options.corpusPath === undefined && setup.earlier.corpusPath && !existsSync(path))
      return { location: basename(path), notices: [GONE], ask: async () => ({ password: 'corpus-gap' }) };
    const corpus = (await import('./open-corpus.ts')).openCorpus(path);
    return {
      location: basename(path),
      estimatedHashes: corpus.estimatedHashes,
      compact: corpus.compact,
      matchesOnly: corpus.notices.some(({ code }) => code === 'corpus-too-few'),
      notices: corpus.notices,
      close: () => corpus.close(),
      async ask({ password: passwords }, answers) {
        if (corpus.compact?.demo && passwords.length > 0 && !answers.acceptSandbox())
          return { password: 'sandbox-reply' };
        let hasGap = false;
        answers.meter.start('looking-up', passwords.length);
        await inSlices(passwords, (password) => {
          if (setup.options.signal?.aborted) return;
          const results = password.readings.map(({ sha1 }) => corpus.find(sha1));
          const found = results.find((result) => result.outcome === 'found');
          if (found) answers.answer(password, exposedIn(found.count));
          else if (results.every(({ outcome }) => outcome === 'absent')) answers.answer(password);
          else hasGap = true;
          answers.meter.advance();
        });
        return hasGap ? { password: 'corpus-gap' } : {};
      },
    };
  },
};
