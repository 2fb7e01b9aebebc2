import { listedRows, type ReportSelection } from '../model/selection.ts';
import { describeExtent, statusMark } from '../model/words.ts';
import { csv } from './csv.ts';
import { itemColumns } from './item-columns.ts';

export function itemsCsv(selection: ReportSelection): Iterable<string> {
  return csv(itemColumns(selection), listedRows(selection, 'row'), {
    audit_status: statusMark(selection.audit),
    extent: describeExtent(selection.audit),
    filter: selection.onlyNewText,
    reason: selection.onlyNewText ? 'Nothing is new.' : 'The audit holds no items, so nothing was checked.',
  });
}
