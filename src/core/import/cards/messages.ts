import type { ColumnChoice } from '../../../shared/columns.ts';
import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { LIMITS } from '../limits.ts';

const EXPORT_NEEDED =
  'Ask your gateway for an export with full card numbers, or with the first 8 and last 4 digits of each, and keep its columns as text.';
const NOT_KEPT =
  'forbids keeping after authorisation. The values were not kept or shown: delete them at the source.';

/** Notices of data that the merchant has to delete. */
const SERIOUS_NOTICES = {
  'security-codes': `The file holds card security codes, which PCI DSS 3.3.1.2 ${NOT_KEPT}`,
  pins: `The file holds PINs or PIN blocks, which PCI DSS 3.3.1.3 ${NOT_KEPT}`,
  'track-data': `The file holds track data, which PCI DSS 3.3.1.1 ${NOT_KEPT}`,
  'card-data-in-titles':
    'A title row or the header holds a card number or a security code. It was not checked or kept: delete it at the source.',
  'card-data-left-out':
    'A sheet that was left out holds a card number or a security code further down. It was not checked or kept: move it under a header, or delete it at the source.',
};

const NOTICES = {
  ...SERIOUS_NOTICES,
  'zeroed-digits':
    'A spreadsheet has replaced every digit after the 15th with 0. The last digit of 16-digit numbers was worked out from the others; longer numbers cannot be checked. Export again with the column as text.',
  'card-shaped-tokens':
    "The header says that the numbers are tokens, such as network tokens. They look like card numbers but say nothing about the real cards, so they are not checked. If they are the cards' own numbers, rename the column.",
  'other-card-column':
    'Another column also holds card numbers, and they were not checked. To check them, audit the file again with that column.',
};

export type NoticeCode = keyof typeof NOTICES;

const CAUSES: Partial<Record<Reason, string>> = {
  masked: 'its numbers are masked',
  token: 'it holds tokens, not card numbers',
  'spreadsheet-damage': 'a spreadsheet has rounded its numbers',
  'invalid-number': 'its numbers fail their check digit, or do not have 12 to 19 digits',
  'doubtful-quoting': 'its quotation marks are unbalanced',
};

export function cardNotice(code: NoticeCode): Notice {
  const text = NOTICES[code];
  return code in SERIOUS_NOTICES ? { code, text, serious: true } : { code, text };
}

/** `reasons` are those of the file's rows, in order of first appearance. */
export function nothingCheckable(reasons: Iterable<Reason>, warnings: Notice[]): UserError {
  const cause = [...reasons].map((reason) => CAUSES[reason]).find(Boolean) ?? 'it holds no card numbers';
  const message = [`Nothing in the file can be checked: ${cause}.`, ...warnings.map(({ text }) => text)].join(
    ' ',
  );
  return new UserError('no-checkable-cards', message, EXPORT_NEEDED);
}

export function tooManyRows(): UserError {
  return new UserError(
    'too-many-rows',
    `The file has more than the limit of ${formatCount(LIMITS.cardRows)} rows.`,
    'Split it into several files.',
  );
}

export function notACardList(): UserError {
  return new UserError(
    'not-a-card-list',
    'The file is XML or a password database, not a list of cards.',
    'Choose a CSV, TSV, xlsx, JSON or JSON Lines file.',
  );
}

export function columnsUnclear(candidates: number, choice: ColumnChoice): UserError {
  return new UserError(
    'columns-unclear',
    candidates > 1 ? `${candidates} columns hold card numbers.` : 'No column of card numbers was found.',
    candidates > 1
      ? 'Choose the column to check, and audit the file again for each of the others.'
      : 'Choose the column that holds them, or ask for an export with full numbers or their first 8 and last 4 digits.',
    choice,
  );
}

export function passwordColumn(position: number, choice: ColumnChoice): UserError {
  return new UserError(
    'unfit-column',
    `Column ${position} seems to hold passwords, so it cannot be saved as an ID or as the last four digits.`,
    'Choose another column, or none. If it does hold IDs, give it a header such as customer_id.',
    choice,
  );
}

export function unfitColumn(position: number, choice: ColumnChoice): UserError {
  return new UserError(
    'unfit-column',
    `Column ${position} holds card numbers, their first digits or security data, so it cannot be saved as an ID or as the last four digits.`,
    "Choose another column, or none: the row's number then stands in for an ID.",
    choice,
  );
}
