import type { AuditKind } from '../../shared/verdicts.ts';

import { addresses } from './addresses/kind.ts';
import { cards } from './cards/kind.ts';
import type { Kind } from './kind.ts';
import { vault } from './vault/kind.ts';

export { startScoring, type Scoring } from './vault/checks/scoring.ts';

export const KINDS: Record<AuditKind, Kind> = { vault, cards, emails: addresses };
