import type { AuditSummary } from '../shared/audits.ts';

export const EXIT = { done: 0, needsAction: 1, refused: 2, incomplete: 3, interrupted: 130 } as const;

export function auditExitStatus({ status, needsAction }: AuditSummary): number {
  if (status === 'incomplete') return EXIT.incomplete;
  return needsAction ? EXIT.needsAction : EXIT.done;
}
