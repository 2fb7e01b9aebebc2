import { resourcePath } from '../core/resources.ts';
import type { AuditKind } from '../shared/verdicts.ts';

const SAMPLES: Record<AuditKind, { file: string; name: string }> = {
  vault: { file: 'larkfield-vault.json', name: 'Larkfield Coffee vault (sample)' },
  cards: { file: 'larkfield-cards.csv', name: 'Larkfield Coffee cards on file (sample)' },
  emails: { file: 'larkfield-addresses.csv', name: 'Larkfield Coffee staff addresses (sample)' },
};

/** A bundled file of invented data, and the title for its audit. */
export function sampleFile(kind: AuditKind): { path: string; name: string } {
  const { file, name } = SAMPLES[kind];
  return { path: resourcePath('samples', file), name };
}
