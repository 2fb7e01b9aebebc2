import type { ReactNode } from 'react';
import type { AuditView } from '../../../shared/audit-view.ts';
import { countedItems } from '../../../shared/audits.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';

/** Keeps the reasons beside any count of what was not checked. */
export function UncheckedNote({ view: { unchecked } }: { view: AuditView }): ReactNode {
  if (unchecked.length === 0) return null;
  return (
    <details className="disclosure unchecked">
      <summary>
        <small>
          Why not checked:{' '}
          {[...new Set(unchecked.map(({ reason }) => reason.replaceAll('-', ' ')))].join(', ')}
        </small>
      </summary>
      <ul>
        {unchecked.map(({ kind, reason, count }) => (
          <li key={`${kind} ${reason}`}>
            <small>
              <strong>{countedItems(count, kind)}:</strong> {REASON_WORDS[reason]}
            </small>
          </li>
        ))}
      </ul>
    </details>
  );
}
