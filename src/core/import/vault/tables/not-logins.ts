import type { ColumnChoice } from '../../../../shared/columns.ts';
import { UserError } from '../../../../shared/errors.ts';
import type { TableRow } from '../../table/table.ts';
import { isCardNumber } from '../fields.ts';
import { isEmailAddress, isSentence, mostly } from './values.ts';

/** Why no password column was found: the file is something else, or the user has to point to it. */
export function noPasswordColumn(rows: TableRow[], choice: ColumnChoice): UserError {
  if (
    mostly(rows, (row) => /^\s*<[!/a-z]/i.test(row.cells[0] ?? '') && />\s*$/.test(row.cells.at(-1) ?? ''))
  ) {
    return new UserError(
      'not-a-table',
      'The file is a web page or other markup, not a table of logins.',
      'Export again as CSV. If the export opened in a browser, copy its text into a plain text file.',
    );
  }
  if (mostly(rows, (row) => row.cells.some(isCardNumber))) {
    return new UserError(
      'card-list',
      'The file looks like a list of payment cards, and has no password column.',
      'Audit it as a card list instead.',
    );
  }
  if (mostly(rows, (row) => row.cells.filter(Boolean).every(isEmailAddress))) {
    return new UserError(
      'address-list',
      'The file looks like a list of email addresses, and has no password column.',
      'Audit it as an address list instead.',
    );
  }
  if (mostly(rows.flatMap((row) => row.cells).filter(Boolean), isSentence)) {
    return new UserError(
      'not-a-table',
      'The file is text, but not a table of logins or an export of a known password manager.',
      'Export from the password manager as CSV or JSON, or put the logins in a table with a Password column.',
    );
  }
  return new UserError(
    'columns-unclear',
    'It is not clear which column holds the passwords.',
    'Choose the password column, by its name or position, or add a header row that calls it Password.',
    choice,
  );
}
