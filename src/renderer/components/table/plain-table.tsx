import type { ReactNode } from 'react';
import { Cells, TableHead, type Column } from './columns.tsx';
import './table.css';

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => string | number;
}

/** A table that is short enough to draw whole. Its cells may wrap and hold controls. */
export function PlainTable<Row>({ label, columns, rows, rowKey }: Props<Row>): ReactNode {
  return (
    <div className="card table-frame">
      <table className="table" aria-label={label}>
        <TableHead columns={columns} />
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              <Cells columns={columns} row={row} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
