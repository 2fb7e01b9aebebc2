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
import type { JsonReport } from './json-schema.ts';

type Streamed = 'changes' | 'otherTasks' | 'items';

/** A line for each item, written as it is read. */
export function reportJson(
  report: Report,
  changes: Iterable<Change> = report.comparison?.changes ?? [],
  tasks: Iterable<RankedRow> = otherTasks(report),
): Iterable<string> {
  function* pieces(): Iterable<string> {
    yield '{\n';
    for (const [key, value] of Object.entries(head(report))) yield `"${key}": ${JSON.stringify(value)},\n`;
    yield* array('changes', changes, ({ label, kind, change, why, before, after }) => ({
      label,
      kind,
      change,
      why,
      before,
      after,
    }));
    yield ',\n';
    yield* array('otherTasks', tasks, (row) => ({
      ...pick(row, 'subject', 'auditId', 'actions', 'exposureIds'),
      label: row.title,
      row: (row.entry ?? row.items[0])?.row ?? null,
      task: taskOf(row),
      decision: row.decision ?? undefined,
    }));
    yield ',\n';
    yield* array('items', listedRows(report, 'row'), itemWriter(report));
    yield '\n}\n';
  }
  return Iterator.from(chunked(pieces())).map(escapeJsonText);
}

function* array<Source, Key extends Streamed>(
  key: Key,
  sources: Iterable<Source>,
  convert: (source: Source) => NonNullable<JsonReport[Key]>[number],
): Iterable<string> {
  yield `"${key}": [`;
  let separator = '\n';
  for (const source of sources) {
    yield separator + JSON.stringify(convert(source));
    separator = ',\n';
  }
  yield '\n]';
}

function pick<Source, Key extends keyof Source>(source: Source, ...keys: Key[]): Pick<Source, Key> {
  const picked: Partial<Pick<Source, Key>> = {};
  for (const key of keys) picked[key] = source[key];
  return picked as Pick<Source, Key>;
}

// Fields are picked by name, so that one added to the engine cannot slip past the schema or the pseudonyms.
function head(report: Report): Omit<JsonReport, Streamed> {
  const { audit, comparison, coverage } = report;
  return {
    format: 'exposure-audit-report',
    version: 1,
    ...pick(audit, 'demo', 'status'),
    ...pick(report, 'generatedAt', 'appVersion', 'organisation', 'preparer', 'scope', 'frameworks'),
    pseudonyms: report.pseudonyms !== null,
    filter: report.filterText || null,
    onlyNew: report.options.onlyNew ?? false,
    audit: {
      ...pick(audit, 'id', 'kind', 'name', 'extent'),
      source: audit.series,
      ...pick(audit, 'startedAt', 'finishedAt', 'operator', 'appVersion'),
      ...pick(audit, 'skip', 'range', 'sources', 'service', 'corpus', 'sent', 'stopReason', 'siteLists'),
      notices: audit.notices.map(({ code, text }) => ({ code, text })),
      files: audit.files.map((file) =>
        pick(file, 'name', 'formatName', 'bytes', 'entries', 'plaintext', 'fingerprint'),
      ),
    },
    counts: totalsJson(report.counts),
    controls: report.controls,
    exposures: report.exposures.map(({ id, items, fetchedAt, record }) => ({
      id,
      items,
      fetchedAt,
      record: record && {
        ...pick(record, 'title', 'date', 'entries', 'category', 'source', 'passwordType', 'exposedData'),
        ...pick(record, 'dateAdded', 'domainsAffected', 'sourceFileCount'),
      },
    })),
    suggestions: report.suggestions,
    domains: coverage.domains,
    domainsListedAt: coverage.listedAt,
    comparison:
      comparison && pick(comparison, 'oldId', 'oldStartedAt', 'demo', 'counts', 'countsByGroup', 'caveats'),
    trend: report.trend,
    method: method(report),
    limits: limits(report),
    ...pick(report, 'marking', 'review'),
    requests: report.requests.map((one) =>
      pick(
        one,
        'id',
        'reason',
        'due',
        'requestedAt',
        'requestedBy',
        'logins',
        'changed',
        'unchanged',
        'gone',
      ),
    ),
  };
}

function taskOf(row: RankedRow): JsonReport['items'][number]['task'] {
  const { taskId: id, status } = row;
  if (!status) return undefined;
  const owner = row.entry ? undefined : row.owners[0];
  return {
    id,
    status,
    owner,
    ...pick(row, 'priority', 'reasons', 'firstSeen', 'due', 'overdue', 'isNew', 'why'),
  };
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
      password: password
        ? pick(password, 'strength', 'weakness', 'commonness', 'meets', 'reuseGroup', 'similarGroup')
        : undefined,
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
      entry: tableRow?.entry
        ? {
            ...pick(tableRow.entry, 'title', 'site', 'username', 'folder', 'state', 'hasOneTimeCode'),
            ...pick(tableRow.entry, 'passwordChangedAt', 'owner', 'critical', 'inScope', 'folders', 'owners'),
            ...pick(tableRow, 'rank', 'priority', 'why', 'exposureIds'),
          }
        : undefined,
    });
  };
}
