import type { Notice } from '../../../shared/notice.ts';
import type { TableRow } from '../table/table.ts';
import type { HeadedTable } from '../table/walk.ts';

/** A card file of any format as rows and columns. JSON's key paths make its header. */
export interface CardTable extends HeadedTable {
  origin: 'text' | 'workbook' | 'json' | 'json-lines';
  /** A sheet's name. */
  name?: string;
  /** The header and the first rows. */
  sample: TableRow[];
  notices: Notice[];
}
