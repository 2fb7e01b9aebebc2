import { listedRows, type Selection } from '../model/selection.ts';
import { statusMark } from '../model/words.ts';
import { csv } from './csv.ts';
import { itemColumns } from './item-columns.ts';

export function itemsCsv(selection: Selection): Iterable<string> {
  return csv(itemColumns(selection), listedRows(selection, 'row'), {
    audit_status: statusMark(selection.audit),
    filter: selection.onlyNewText,
    reason: selection.onlyNewText ? 'Nothing is new.' : 'The audit holds no items, so nothing was checked.',
  });
}
