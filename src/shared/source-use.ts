import { describeCorpus, type CompactFacts } from './corpus.ts';
import { hasSites } from './kinds.ts';
import { breachListFact, type SiteListStatus } from './site-lists.ts';
import type { AuditKind, ItemKind } from './verdicts.ts';

/** Who can answer a look-up. The keys are stored, and are part of the JSON. */
export const SOURCE_NAMES = {
  'built-in': 'Built-in list of common passwords',
  corpus: 'Local corpus',
  pwned: 'Pwned Passwords',
  service: 'Exposure service',
};
export type SourceId = keyof typeof SOURCE_NAMES;

/** A source as one audit met it. An audit that was finished with another corpus or address has one for each. */
export interface SourceUse {
  id: SourceId;
  /** Its address, or its file's name. Null when it has neither, or was never opened. */
  location: string | null;
  estimatedHashes?: number;
  compact?: CompactFacts;
  /** The kinds of look-up that it answered any of. */
  answered: ItemKind[];
}

/** Each option is by default what the audit was given before, or else from the settings. */
export interface SourceOptions {
  /** Null uses no corpus. */
  corpusPath?: string | null;
  /** Whether to ask Pwned Passwords. */
  pwned?: boolean;
}

export function describeSource({ location, estimatedHashes, compact }: Omit<SourceUse, 'answered'>): string {
  return `${location}${estimatedHashes === undefined ? '' : `, ${describeCorpus({ estimatedHashes, ...compact })}`}`;
}

/** The sources that were opened and answered something. */
export function answeringSources({ sources }: { sources: SourceUse[] }): SourceUse[] {
  return sources.filter(({ location, answered }) => location !== null && answered.length > 0);
}

type Facts = [name: string, text: string][];

/** Labelled lines on who answered an audit, for any list of facts. */
export function sourceFacts(audit: {
  sources: SourceUse[];
  demo: boolean;
  kind: AuditKind;
  sample: boolean;
  siteLists?: SiteListStatus[];
}): Facts {
  return [...answeringFacts(audit), ...(hasSites(audit) ? [breachListFact(audit.siteLists)] : [])];
}

function answeringFacts({ sources, demo }: { sources: SourceUse[]; demo: boolean }): Facts {
  const answering = answeringSources({ sources });
  if (answering.length === 0) return [['Sources', 'None answered']];
  return [...Map.groupBy(answering, ({ id }) => id)].map(([id, same]) => [
    SOURCE_NAMES[id],
    same
      .map((use) => describeSource(use) + (demo && use.estimatedHashes === undefined ? ' (sandbox)' : ''))
      .join('; then '),
  ]);
}
