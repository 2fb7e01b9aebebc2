// What an audit showed of the fixes made before it.
import { andMore, formatCount } from './format.ts';
import { wordsFor } from './tasks.ts';
import type { AuditKind } from './verdicts.ts';

/** `changed`: marked done and seen to change, but the new secret has a problem too, or has not been looked up. */
export type Confirmed = Record<'fixed' | 'unchanged' | 'changed', { count: number; names: string[] }>;

export interface ConfirmedLine {
  outcome: keyof Confirmed;
  title: string;
  names: string;
}

/** Such as "Confirmed fixed (2):" and "Mail, Payroll". An outcome that no task has gets no line. */
export function confirmedLines(confirmed: Confirmed, kind: AuditKind): ConfirmedLine[] {
  const { fixed, unchanged } = wordsFor(kind).status;
  const titles = { fixed, unchanged, changed: 'Changed, but not confirmed fixed' };
  return (['fixed', 'unchanged', 'changed'] as const).flatMap((outcome) => {
    const { count, names } = confirmed[outcome];
    const title = `${titles[outcome]} (${formatCount(count)}):`;
    return count > 0 ? { outcome, title, names: andMore(names, count) } : [];
  });
}
