import { basename } from 'node:path';
import type { AuditSummary } from '../../../shared/audits.ts';
import type { Corpus } from './corpus.ts';
import type { Answer } from '../../store/item-writer.ts';
import type { PendingPassword } from '../../run/pending-lookups.ts';
import { inSlices } from '../../run/slices.ts';
import { commonness } from '../commonness.ts';

export interface NamedCorpus extends Corpus, Disposable {
  description: NonNullable<AuditSummary['corpus']>;
}

export async function openNamedCorpus(path: string | null): Promise<NamedCorpus | undefined> {
  if (!path) return undefined;
  const corpus = (await import('./open-corpus.ts')).openCorpus(path);
  return Object.assign(corpus, {
    description: { name: basename(path), estimatedHashes: corpus.estimatedHashes },
    [Symbol.dispose]: () => corpus.close(),
  });
}

/**
 * Takes the passwords that the corpus answers out of `passwords`. A miss is an answer only when
 * `isLastWord`: otherwise the service may know better.
 */
export function askCorpus(
  corpus: Corpus,
  passwords: Map<string, PendingPassword>,
  { isLastWord, signal }: { isLastWord: boolean; signal?: AbortSignal },
  onAsked?: (password: PendingPassword, answer: Answer | undefined) => void,
): Promise<void> {
  return inSlices(passwords, ([key, password]) => {
    if (signal?.aborted) return;
    const answer = corpusAnswer(corpus, password, isLastWord);
    if (answer) passwords.delete(key);
    onAsked?.(password, answer);
  });
}

function corpusAnswer(corpus: Corpus, password: PendingPassword, isLastWord: boolean): Answer | undefined {
  const results = password.readings.map(({ sha1 }) => corpus.find(sha1));
  const found = results.find((result) => result.outcome === 'found');
  if (found) return { verdict: 'exposed', source: 'corpus', commonness: commonness(found.count) };
  if (!isLastWord || results.some(({ outcome }) => outcome === 'unknown')) return undefined;
  return password.common
    ? { verdict: 'dictionary', source: 'built-in' }
    : { verdict: 'not-found', source: 'corpus' };
}
