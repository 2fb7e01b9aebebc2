import { rangeFor } from '../../../shared/audit-view.ts';
import { totalsJson } from '../../../shared/audits.ts';
import type { Change } from '../../../shared/changes.ts';
import { itemJson } from '../../../shared/items.ts';
import type { RankedRow } from '../../../shared/table.ts';
import { exceptionNamer } from '../controls/assess.ts';
import { escapeJsonText } from '../escape.ts';
import { limits, method } from '../model/method.ts';
import type { Report } from '../model/report.ts';
import { listedRows, otherTasks, type Row } from '../model/selection.ts';
import { adviceFor } from '../model/advice.ts';
import { chunked } from './csv.ts';
import { reportSchema, type JsonReport } from './json-schema.ts';
import { narrowerFor } from './narrower.ts';

// The schema is the one list of fields, so one that is added to the engine cannot slip past it or the pseudonyms.
const { shape } = reportSchema;
const headOnly = narrowerFor(reportSchema.omit({ changes: true, otherTasks: true, items: true }));
const changeOnly = narrowerFor(shape.changes.element);
const otherTaskOnly = narrowerFor(shape.otherTasks.unwrap().element);
const itemShape = shape.items.element.shape;
const taskOnly = narrowerFor(itemShape.task);
const passwordOnly = narrowerFor(itemShape.password);
const entryOnly = narrowerFor(itemShape.entry);

/** A line for each item, written as it is read. */
export function reportJson(
  report: Report,
  changes: Iterable<Change> = report.comparison?.changes ?? [],
  tasks: Iterable<RankedRow> = otherTasks(report),
): Iterable<string> {
  function* pieces(): Iterable<string> {
    yield '{\n';
    for (const [key, value] of Object.entries(head(report))) yield `"${key}": ${JSON.stringify(value)},\n`;
    yield* array('changes', changes, changeOnly);
    yield ',\n';
    yield* array('otherTasks', tasks, (row) =>
      otherTaskOnly({
        ...row,
        label: row.title,
        row: (row.entry ?? row.items[0])?.row ?? null,
        task: taskOf(row),
        decision: row.decision ?? undefined,
      }),
    );
    yield ',\n';
    yield* array('items', listedRows(report, 'row'), itemWriter(report));
    yield '\n}\n';
  }
  return Iterator.from(chunked(pieces())).map(escapeJsonText);
}

function* array<Source>(
  key: keyof JsonReport,
  sources: Iterable<Source>,
  convert: (source: Source) => object,
): Iterable<string> {
  yield `"${key}": [`;
  let separator = '\n';
  for (const source of sources) {
    yield separator + JSON.stringify(convert(source));
    separator = ',\n';
  }
  yield '\n]';
}

function head(report: Report): object {
  const { audit, coverage } = report;
  return headOnly({
    ...report,
    format: 'exposure-audit-report',
    version: 1,
    demo: audit.demo,
    status: audit.status,
    pseudonyms: report.pseudonyms !== null,
    filter: report.filterText || null,
    onlyNew: report.options.onlyNew ?? false,
    audit: { ...audit, source: audit.series },
    counts: totalsJson(report.counts),
    domains: coverage.domains,
    domainsListedAt: coverage.listedAt,
    method: method(report),
    limits: limits(report),
  });
}

function taskOf(row: RankedRow): JsonReport['items'][number]['task'] {
  const { taskId: id, status } = row;
  if (!status) return undefined;
  return taskOnly({ ...row, id, status, owner: row.entry ? undefined : row.owners[0] });
}

function itemWriter(report: Report): (row: Row) => JsonReport['items'][number] {
  const exceptionsOf = exceptionNamer(report);
  const addressRange = rangeFor(report.audit, 'email') || undefined;
  return (row) => {
    const { item, tableRow } = row;
    const { password, card } = item;
    return Object.assign(itemJson(item), {
      dateRange: item.kind === 'email' ? addressRange : undefined,
      controlExceptions: exceptionsOf(row),
      actions: adviceFor(row).actions,
      task: tableRow ? taskOf(tableRow) : undefined,
      password: passwordOnly(password ?? undefined),
      card: card
        ? {
            brand: card.brand,
            last4: card.last4,
            reference: card.reference,
            coincidence: card.coincidence,
            expiry: card.expiry ?? undefined,
          }
        : undefined,
      pastDecisions: item.pastDecisions,
      entry: tableRow?.entry ? entryOnly({ ...tableRow, ...tableRow.entry }) : undefined,
    });
  };
}
