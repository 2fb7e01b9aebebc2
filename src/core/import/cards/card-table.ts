import type { ColumnMapping } from '../../../shared/columns.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { TableRow } from '../table/table.ts';

/** A card file of any format as rows and columns. JSON's key paths make its header. */
export interface CardTable {
  origin: 'text' | 'workbook' | 'json' | 'json-lines';
  /** A sheet's name. */
  name?: string;
  header?: TableRow;
  /** The header and the first rows. */
  sample: TableRow[];
  mapping?: ColumnMapping;
  /** The rows below the header. */
  batches(): AsyncIterable<TableRow[]>;
  notices: Notice[];
}
