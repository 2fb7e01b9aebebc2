import type { Selection } from '../model/selection.ts';
import { statusMark } from '../model/words.ts';
import { csv } from './csv.ts';
import { itemColumns } from './item-columns.ts';

export function itemsCsv(selection: Selection): Iterable<string> {
  return csv(itemColumns(selection), selection.rows('row'), {
    audit_status: statusMark(selection.audit),
    reason: 'The audit holds no items, so nothing was checked.',
  });
}
