import type { ColumnChoice } from '../../../shared/columns.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { LeftOut } from '../left-out.ts';

export type AddressValue =
  /** Trimmed and lowercased. */
  | { form: 'address'; address: string }
  /** A ready SHA-256, in lowercase hex. */
  | { form: 'hash'; hash: string }
  /** The text is dropped: it may be a password that was pasted by mistake. */
  | { form: 'none'; reason: 'invalid-address' | 'no-address' | 'doubtful-quoting' };

export interface AddressRecord {
  /** The 1-based position among the data rows. A row with several addresses gives several records. */
  row: number;
  /** The line of the file, or the row of the sheet. */
  line: number;
  sheet?: string;
  value: AddressValue;
  /** The cells of the carried columns, as a JSON array. */
  carried?: string;
}

export interface AddressList {
  formatName: string;
  columns?: ColumnChoice;
  /** The names of the carried columns. */
  carry: string[];
  records: AddressRecord[];
  leftOut: LeftOut[];
  notices: Notice[];
}
