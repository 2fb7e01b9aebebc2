import type { ReactNode } from 'react';
import { formatCount } from '../../shared/format.ts';
import { describeOutgoing, UPPER_BOUNDS, type Outgoing } from '../../shared/outgoing.ts';

/** Kinds and counts, never values. */
export function OutgoingList({
  outgoing,
  forecast,
  none,
}: {
  outgoing: Outgoing;
  forecast?: boolean;
  none: string;
}): ReactNode {
  const kinds = describeOutgoing(outgoing);
  if (kinds.length === 0) return <p className="muted">{none}</p>;
  return (
    <ul className="divided">
      {kinds.map(({ kind, name, detail, count }) => (
        <li key={kind}>
          <div className="row spread">
            <strong>{name}</strong>
            <strong className="number">{`${forecast && UPPER_BOUNDS.includes(kind) ? 'up to ' : ''}${formatCount(count)}`}</strong>
          </div>
          <small>{detail}</small>
        </li>
      ))}
    </ul>
  );
}
