import type { Engine } from '../../core/engine-api.ts';
import { describeDecision } from '../../core/index.ts';
import { auditView } from '../../shared/audit-view.ts';
import { countedItems, type AuditSummary, type Preview } from '../../shared/audits.ts';
import {
  DETAILS_UNAVAILABLE,
  exposureDate,
  exposureNames,
  type AuditExposure,
} from '../../shared/exposures.ts';
import { FINDING_TYPES } from '../../shared/findings.ts';
import { andMore, formatCount, joined } from '../../shared/format.ts';
import { isUnanswered, type Item } from '../../shared/items.ts';
import { itemTable } from '../../shared/kinds.ts';
import { REMEDY_WORDS } from '../../shared/remedies.ts';
import { isOwnRow, type RankedRow } from '../../shared/table.ts';
import { isOpenStatus, isOutstanding } from '../../shared/tasks.ts';
import { isMatch, VERDICT_WORDS } from '../../shared/verdicts.ts';
import { bullets, paragraph, section, stepToRest, type Lines } from '../terminal/layout.ts';
import { table, type Column } from '../terminal/table.ts';
import { countColumn } from './counts.ts';
import { describePlace, taskColumn } from './tasks.ts';

const ROWS_NAMED = 8;
const EXPOSURES_NAMED = 3;
const NAMED_BY_A_REMEDY = 2;
const DOMAINS_NAMED = 10;

function itemColumns(audit: AuditSummary, labelTitle: string): Column<Item>[] {
  return [
    { title: labelTitle, text: ({ label }) => label },
    { title: 'File', text: ({ file }) => (audit.files.length > 1 ? String(file + 1) : ''), right: true },
    { title: 'Row', text: ({ row }) => String(row), right: true },
    { title: 'Card', text: ({ card }) => (card ? `${card.brand} ${card.last4}`.trim() : '') },
  ];
}

function* itemsWhere(engine: Engine, id: string, verdict: Item['verdict'], top: number): Generator<Item> {
  let after: string | undefined;
  for (let left = top; left > 0;) {
    const page = engine.queries.items({ id, verdict, after, limit: Math.min(left, 1000) });
    yield* page.rows;
    if (page.next === null) return;
    after = page.next;
    left -= page.rows.length;
  }
}

/** The matches of a card or address list, and its series' other tasks. With no limit, the items with other findings too. */
export function* matchLines(
  engine: Engine,
  audit: AuditSummary,
  labelTitle: string,
  top: number,
): Generator<string> {
  const { id } = audit;
  const { verdicts, coincidences } = auditView(audit);
  const nameOf = exposureNames(engine.queries.auditExposures({ id }));
  const exposures = ({ exposureIds }: Item): string => {
    const titles = exposureIds.slice(0, EXPOSURES_NAMED).map((exposureId) => nameOf(exposureId).title);
    return andMore(titles, exposureIds.length);
  };
  const rows = engine.results.rows(id).filter(({ status }) => isOutstanding(status));
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  const rankOf = ({ number }: Item): number => byNumber.get(number)?.rank ?? rows.length + 1;
  const columns: Column<Item>[] = [
    ...itemColumns(audit, labelTitle),
    taskColumn<Item>(({ number }) => byNumber.get(number)),
    ...(audit.carry ?? []).map((title): Column<Item> => ({
      title,
      text: ({ carried }) => carried[title] ?? '',
      wraps: true,
    })),
    {
      title: 'Exposures',
      // The Priority column already says what is done.
      text: (item) =>
        joined('; ', [
          exposures(item),
          item.decision?.kind !== 'done' && describeDecision(item.decision, audit.kind),
        ]),
      wraps: true,
    },
  ];
  const others = rows.filter((row) => !isOwnRow(row) || !isMatch(row.verdict));
  const advised: (RankedRow | undefined)[] = others.slice(0, top);
  for (const verdict of ['exposed', 'possible'] as const) {
    const total = verdicts[verdict];
    if (total === 0) continue;
    const title = `${VERDICT_WORDS[verdict].name}: ${countedItems(total, itemTable(audit.kind).items[0])}`;
    const shown = [...itemsWhere(engine, id, verdict, Infinity)]
      .sort((first, second) => rankOf(first) - rankOf(second))
      .slice(0, top);
    for (const { number } of shown) advised.push(byNumber.get(number));
    yield* section(title, table(columns, shown));
    yield* stepToRest(total, top, `show ${id}`);
    if (verdict === 'possible') yield* paragraph(coincidences, { lead: '  ' });
  }
  yield* section(
    `Other tasks of the series: ${formatCount(others.length)}`,
    otherTaskLines(others.slice(0, top)),
  );
  yield* stepToRest(others.length, top, `show ${id}`);
  const open = advised.filter((row) => row !== undefined).filter(({ status }) => isOpenStatus(status));
  yield* section(
    'What to do',
    remedyLines(open.sort((first, second) => (first.rank ?? 0) - (second.rank ?? 0))),
  );
  if (top === Infinity) yield* section('Other rows to look at', otherRowLines(engine, audit, labelTitle));
}

/**
 * Each remedy once. One that is not for every row names its rows, since one card may be stopped and another still
 * charged.
 */
function remedyLines(open: RankedRow[]): Lines {
  return bullets(
    [...new Set(open.flatMap(({ remedies }) => remedies))].map((remedy) => {
      const action = REMEDY_WORDS[remedy];
      const names = open.filter(({ remedies }) => remedies.includes(remedy)).map(({ title }) => title);
      return names.length === open.length
        ? action
        : `${andMore(names.slice(0, NAMED_BY_A_REMEDY), names.length)}: ${action}`;
    }),
  );
}

/** The tasks that no match in this file accounts for: the file's own, and what earlier audits found. */
function otherTaskLines(rows: RankedRow[]): Lines {
  return table<RankedRow>(
    [
      { title: 'Name', text: ({ title }) => title, wraps: true },
      { title: 'Where', text: describePlace, wraps: true },
      taskColumn<RankedRow>((row) => row),
      { title: 'Why', text: ({ why }) => why[0] ?? '', wraps: true },
    ],
    rows,
  );
}

function otherRowLines(engine: Engine, audit: AuditSummary, labelTitle: string): Lines {
  const flags = (item: Item): string[] => [
    ...(isUnanswered(item) && !item.pending ? [`Not checked (${item.reason})`] : []),
    ...item.findings.map((finding) => FINDING_TYPES[finding].name),
  ];
  return table(
    [
      ...itemColumns(audit, labelTitle),
      { title: 'Finding', text: (item) => flags(item).join(', '), wraps: true },
    ],
    Iterator.from(engine.results.items(audit.id, 'row')).filter((item) => flags(item).length > 0),
  );
}

/** The audit's reasons, with the first rows of each that the user can correct in the source. */
export function reasonsWithRows(engine: Engine, { id, totals, files }: AuditSummary): Preview['reasons'] {
  const unchecked =
    totals.reasons.length > 0 && files.length === 1 ? [...itemsWhere(engine, id, 'not-checked', 1000)] : [];
  return totals.reasons.map((tally) => ({
    ...tally,
    rows: unchecked
      .filter(
        (item) =>
          item.kind === tally.kind && item.reason === tally.reason && !item.pending && isUnanswered(item),
      )
      .slice(0, ROWS_NAMED)
      .map(({ row }) => row),
  }));
}

export function* exposureListLines(engine: Engine, { id }: AuditSummary, top: number): Generator<string> {
  const exposures = engine.queries
    .auditExposures({ id })
    .toSorted((first, second) => second.items - first.items);
  yield* section(
    exposures.length > top
      ? `Exposures: the ${top} of ${formatCount(exposures.length)} with most items`
      : 'Exposures',
    table<AuditExposure>(
      [
        { title: 'Title', text: ({ record }) => record?.title ?? DETAILS_UNAVAILABLE, wraps: true },
        { title: 'Date', text: ({ record }) => (record ? exposureDate(record.date).text : ''), wraps: true },
        countColumn('Items', ({ items }) => items),
        { title: 'ID', text: (exposure) => exposure.id },
      ],
      exposures.slice(0, top),
    ),
  );
}

export function unmonitoredLines(engine: Engine, { id }: AuditSummary): Lines {
  const domains = engine.queries
    .domainCoverage({ id })
    .domains.filter(({ monitored }) => monitored === false);
  const named = domains
    .slice(0, DOMAINS_NAMED)
    .map(
      ({ domain, addresses, exposed }) =>
        `${domain}: ${countedItems(addresses, 'email')}, ${formatCount(exposed)} exposed`,
    );
  if (domains.length > named.length) named.push(`and ${formatCount(domains.length - named.length)} more`);
  return section('Email domains that are not monitored', bullets(named));
}
