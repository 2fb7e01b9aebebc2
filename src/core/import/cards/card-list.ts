import type { ColumnChoice } from '../../../shared/columns.ts';
import type { Finding } from '../../../shared/findings.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { SkipReason, UncheckableReason } from '../../../shared/reasons.ts';

export type CardValue =
  | { form: 'full'; digits: string; brand: string }
  | { form: 'truncated'; first8: string; last4: string; brand: string }
  | { form: 'none'; reason: UncheckableReason | SkipReason; last4?: string };

/** One row of a card list. It holds no security code or track data. */
export interface CardRecord {
  /** The merchant's ID for the customer or row, as written; empty when there is none. */
  id: string;
  /** A second ID, such as the gateway's card token; empty when there is none. */
  reference: string;
  /** An ID was left out, since it may give away a card. */
  idWithheld?: boolean;
  /** The line of the file, or the row of the sheet. JSON has neither. */
  line?: number;
  sheet?: string;
  value: CardValue;
  /** Such as 2027-03. */
  expiry?: string;
  /** The cells of the carried columns, as a JSON array. */
  carried?: string;
  /** The row's findings, apart from `duplicate`, which takes the whole batch to see. */
  findings: Finding[];
}

export interface CardList {
  formatName: string;
  columns?: ColumnChoice;
  /** The names of the carried columns. */
  carry: string[];
  /** Every data row in order, in bounded memory. It can be read again. */
  batches(): AsyncIterable<CardRecord[]>;
  /** The file's notices, which are complete once `batches` has been read to its end. */
  notices(): Notice[];
  /** Every cell of the file was looked through, and what it held is a finding of some row. */
  searched: boolean;
}
