// When an entry was last edited, by the names that products give that.
import { latestDate } from './entries.ts';

const KEYS = [
  'revisionDate',
  'updatedAt',
  'updated_at',
  'modifiedAt',
  'modifyTime',
  'modify_time',
  'last_modified',
];
const COLUMNS = [
  'lastmodified',
  'modified',
  'modifytime',
  'datemodified',
  'modifiedat',
  'lastupdated',
  'updatedat',
  'revisiondate',
];

/** An edit's date before this year is a placeholder, or a spreadsheet's count of days taken for seconds. */
const EARLIEST = '2000';

export function lastEdit(dates: unknown[]): string | undefined {
  // A spreadsheet rounds a count of seconds to 1.6E+09, which is no longer the date.
  const date = latestDate(
    dates.filter((one) => one !== undefined && !(typeof one === 'string' && /e\+/i.test(one))),
  );
  return date && date >= EARLIEST ? date : undefined;
}

export function lastEditOfItem(valueAt: (key: string) => unknown): string | undefined {
  return lastEdit(KEYS.map(valueAt));
}

export function lastEditOfRow(cellUnder: (...names: string[]) => string): string | undefined {
  const cell = cellUnder(...COLUMNS);
  // However a spreadsheet has ordered the day and the month, the edit was no later than the end of its year.
  const year = /\b20\d\d\b/.exec(cell)?.[0];
  return lastEdit([cell]) ?? (year && lastEdit([`${year}-12-31`]));
}
