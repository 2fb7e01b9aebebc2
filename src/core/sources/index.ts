import type { AuditSummary } from '../../shared/audits.ts';
import type { SourceUse } from '../../shared/source-use.ts';
import { builtInSource } from './built-in/source.ts';
import { corpusSource } from './corpus/source.ts';
import { pwnedSource } from './pwned/source.ts';
import { serviceSource } from './service/source.ts';
import type { Source } from './source.ts';

/** In the order in which they are asked: what one finds exposed is not sent to the next. */
export const SOURCES: Source[] = [builtInSource, corpusSource, pwnedSource, serviceSource];

/** The members of an audit's JSON that name one source each. `sources` has them all. */
export function namedSources(uses: Omit<SourceUse, 'answered'>[]): Pick<AuditSummary, 'service' | 'corpus'> {
  const corpus = uses.find(({ id }) => id === corpusSource.id);
  return {
    service: uses.findLast(({ id }) => id === serviceSource.id)?.location ?? null,
    corpus: corpus
      ? {
          name: corpus.location ?? '',
          estimatedHashes: corpus.estimatedHashes ?? 0,
          ...(corpus.compact && { compact: corpus.compact }),
        }
      : null,
  };
}
