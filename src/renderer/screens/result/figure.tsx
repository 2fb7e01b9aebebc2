import type { ReactNode } from 'react';
import { formatCount } from '../../../shared/format.ts';

interface Props {
  count: number | undefined;
  pressed: boolean;
  onPress: () => void;
  children: ReactNode;
}

/** A headline figure that also filters the list below it. */
export function Figure({ count, pressed, onPress, children }: Props): ReactNode {
  return (
    <button type="button" className="figure" aria-pressed={pressed} onClick={onPress}>
      <span className="figure-count">{count === undefined ? '–' : formatCount(count)}</span> {children}
    </button>
  );
}
