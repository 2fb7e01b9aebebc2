import { parse } from 'csv-parse/sync';
import { isOpenStatus, PRIORITIES, PRIORITY_WORDS } from '../../shared/tasks.ts';
import { itemsCsv } from '../report/formats/items-csv.ts';
import { handoutsOf } from '../report/handouts/handouts.ts';
import { select } from '../report/model/selection.ts';
import type { Harness } from './harness.ts';

const stated = (rows) =>
  rows.map(({ title: label, priority, due, actions }) => ({
    label,
    priority,
    due,
    action: actions.join(' '),
  }));

/** What each output of a vault's audit says is open, by label. */
export function outputsOf({ engine }: Harness, id: string) {
  const selection = select(engine, { id });
  const csv: Record<string, string>[] = parse([...itemsCsv(selection)].join(''), {
    columns: true,
    bom: true,
  });
  const outputs = {
    table: stated(
      engine.queries
        .tableRows({ id, status: 'open' })
        .rows.flatMap((line) => ('row' in line ? line.row : [])),
    ),
    handouts: stated(handoutsOf(engine, selection).flatMap(({ open }) => open.map(({ row }) => row))),
    report: stated(selection.tableRows.filter(({ status }) => isOpenStatus(status))),
  };
  for (const rows of Object.values(outputs)) rows.sort((one, other) => one.label.localeCompare(other.label));
  // A CSV report has the audit's own rows alone.
  const own = csv
    .filter(({ due }) => due)
    .map(({ label, priority, due, action }) => ({
      label,
      priority: PRIORITIES.find((code) => PRIORITY_WORDS[code] === priority),
      due,
      action,
    }));
  return { outputs, own, labels: csv.map(({ label }) => label) };
}
