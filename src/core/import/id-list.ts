// Reads a list of IDs as people send one: typed, pasted, or our own action list after a spreadsheet has saved it.
import { UserError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { holdsCardNumber } from '../scrub.ts';
import { containerOf, isArmouredPgp, sniff } from './sniff.ts';
import type { SourceFile } from './source-file.ts';
import { normaliseHeader } from './table/header.ts';
import { isWorkbook, openTables } from './table/open-table.ts';
import { isBlank, type Table, type TableRow } from './table/table.ts';
import { namesPassword } from './vocabulary.ts';

const MOST_LINES = 100_000;
const HEADER_WITHIN_ROWS = 20;
const OUR_ID_NAME = 'merchantid';
const ID_NAME =
  /^(?:(?:merchant|customer|client|account|member|user|your|second)?(?:ids?|ref|reference|no|number)|customers?|name|label|title|entry|email|(?:email)?address)$/;
/** A column that support adds, to say how far it got. */
const TICK_NAME =
  /^(?:customer|client|member|date)?(?:contacted|done|called|emailed|reached)(?:on|at|date|yn|yesno|by.+)?$/;
const TICK = /^(?:y|yes|x|true|1|ok|done|contacted|called|emailed|reached|[✓✔☑✅]\ufe0f?)$/iu;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const CALENDAR = String.raw`\d{1,4}[./-]\d\d?[./-]\d{1,4}\.?|(?:${DAY}[ .-]+${MONTH}|${MONTH}[ .-]+${DAY})(?:[ .,'’-]+\d{2,4})?`;
const TIME = String.raw`\d\d?(?:[:.h]\d\d)*\d* ?(?:[ap]\.?m)?\.? ?(?:z|utc|gmt|uhr|[a-z]{1,2}[sde]t)? ?(?:[+-][\d:]+)?`;
/** Five digits are a date as a workbook stores it. Any words after a date, such as "no answer", may undo it. */
const DATE = new RegExp(
  String.raw`^(?:\d{5}(?:\.\d+)?|(?:${CALENDAR})(?:(?:t|,? (?:at |- )?)${TIME})?)$`,
  'i',
);

export interface ListedId {
  line: number;
  /** The ID as written. Empty on a line that has none. */
  id: string;
  /** The task, the second ID and the last four are columns of our own action list. */
  task?: string;
  secondId?: string;
  last4?: string;
  isUnticked?: boolean;
}

/** One way to take IDs from a sheet. Only the table that it is set against can tell which is meant. */
export interface Reading {
  /** `named` is a column with a header such as "Customer ID", and `lines` leaves the lines whole. */
  from: 'lines' | 'named' | 'column';
  ids: ListedId[];
}

export interface ListSheet {
  /** The sheet's name, given only where the workbook has several. */
  name?: string;
  readings: Reading[];
  /** The cells that were taken for a title or header, unless it is surely ours. */
  heading: string[];
  withoutHeader: () => Reading[];
}

export async function readIdList(file: SourceFile): Promise<ListSheet[]> {
  const isPacked = (await containerOf(file)) ?? (await isArmouredPgp(file));
  if (isPacked ? !(await isWorkbook(file)) : (await sniff(file)) !== 'other') throw notAList();
  const tables = await openTables(file);
  if (tables.some(isExport)) throw notAList();
  return Array.fromAsync(tables, async (table) => {
    const rows = await rowsOf(table);
    const start = rows.slice(0, HEADER_WITHIN_ROWS).findIndex(isHeader);
    const isOurs = namesOf(rows[start]).includes(OUR_ID_NAME);
    return {
      name: tables.length > 1 ? table.name : undefined,
      readings: readingsOf(rows[start], rows.slice(start + 1), table.separator),
      heading: isOurs ? [] : rows.slice(0, start + 1).flatMap(({ cells }) => cells),
      withoutHeader: () => readingsOf(undefined, rows, table.separator),
    };
  });
}

function namesOf(header: TableRow | undefined): string[] {
  return header?.cells.map(normaliseHeader) ?? [];
}

function isHeader(row: TableRow): boolean {
  return namesOf(row).some((name) => ID_NAME.test(name) || (row.cells.length > 1 && TICK_NAME.test(name)));
}

function notAList(): UserError {
  return new UserError(
    'not-a-list',
    'This is not a list of IDs. It may be a file to audit.',
    'Give IDs one a line, or the action list, as text, CSV or xlsx, with no card numbers or passwords.',
  );
}

/** Next month's file has every ID in it, and must not pass for the list of those who were contacted. */
function isExport({ sample }: Table): boolean {
  const names = sample.slice(0, HEADER_WITHIN_ROWS).find(({ cells }) => cells.length > 1)?.cells ?? [];
  const withCards = sample.filter(({ cells }) => cells.some((cell) => holdsCardNumber(cell)));
  return names.some((name) => namesPassword(name) === 'sure') || withCards.length * 2 >= sample.length;
}

async function rowsOf(table: Table): Promise<TableRow[]> {
  const rows: TableRow[] = [];
  for await (const batch of table.batches()) {
    for (const row of batch) rows.push(row);
    if (rows.length > MOST_LINES) {
      throw new UserError(
        'too-many-rows',
        `A list can have at most ${formatCount(MOST_LINES)} lines.`,
        'Give it a part at a time.',
      );
    }
  }
  return rows;
}

function readingsOf(header: TableRow | undefined, body: TableRow[], separator = ''): Reading[] {
  const names = namesOf(header);
  // Lists that were joined repeat their header.
  const rows = body.filter(({ cells }) => !header?.cells.every((name, index) => cells[index] === name));
  const ticks = names.flatMap((name, index) => (TICK_NAME.test(name) ? index : []));
  const listed = ({ line, cells }: TableRow, id = ''): ListedId => ({
    line,
    id,
    isUnticked:
      ticks.length > 0 &&
      !ticks.some((index) => [TICK, DATE].some((form) => form.test(cells[index]?.trim() ?? ''))),
  });

  if (names.includes(OUR_ID_NAME)) {
    const ids = rows.map((row) => {
      const cell = (name: string): string | undefined => row.cells[names.indexOf(name)];
      return {
        ...listed(row, cell(OUR_ID_NAME)),
        task: cell('task')?.trim().toLowerCase(),
        secondId: cell('secondid')?.trim(),
        // A spreadsheet drops the zeros that lead them.
        last4: /\d{1,4}$/.exec((cell('lastfour') ?? cell('card') ?? '').trim())?.[0].padStart(4, '0'),
      };
    });
    return [{ from: 'named', ids }];
  }

  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const lines: Reading[] = (!header && width > 1 && separator ? [separator, `${separator} `] : []).map(
    (between) => ({ from: 'lines', ids: rows.map((row) => listed(row, row.cells.join(between))) }),
  );
  const [only, another] = rows;
  if (only && !another && !header && /[,;]/.test(separator)) {
    const ids = only.cells.filter((cell) => !isBlank(cell)).map((cell) => listed(only, cell));
    return [...lines, { from: 'column', ids }];
  }
  const columns = Array.from({ length: width }, (_, index): Reading => ({
    from: ID_NAME.test(names[index] ?? '') ? 'named' : 'column',
    ids: rows.map((row) => listed(row, row.cells[index])),
  }));
  return [...lines, ...columns];
}
