import { needsAttention } from '../../../shared/items.ts';
import { adviceOn, NO_TASK, type Advice } from '../../tasks/facts.ts';
import type { Line } from './selection.ts';

export function adviceFor({ item, tableRow }: Line): Advice {
  if (tableRow) return tableRow;
  return item && needsAttention(item) ? adviceOn(item.kind === 'card' ? 'card' : 'address', [item]) : NO_TASK;
}
