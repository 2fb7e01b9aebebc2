import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';

export interface Column<Row, Sort extends string = never> {
  name: string;
  cell: (row: Row) => ReactNode;
  /** In pixels. Columns without one share what is left. */
  width?: number;
  sort?: Sort;
  /** `wide-only` columns are the first to go as the window narrows, then `roomy-only` ones. */
  className?: 'right' | 'wide-only' | 'roomy-only' | 'right wide-only' | 'right roomy-only';
}

export interface Order<Sort extends string> {
  sort: Sort;
  descending: boolean;
}

interface HeadProps<Row, Sort extends string> {
  columns: Column<Row, Sort>[];
  order?: Order<Sort>;
  onOrder?: (order: Order<Sort>) => void;
}

export function TableHead<Row, Sort extends string>({
  columns,
  order,
  onOrder,
}: HeadProps<Row, Sort>): ReactNode {
  return (
    <thead>
      <tr>
        {columns.map(({ name, width, sort, className }) => {
          const sorted = sort !== undefined && order?.sort === sort ? order : undefined;
          return (
            <th
              key={name}
              scope="col"
              className={className}
              style={{ width }}
              aria-sort={sorted && (sorted.descending ? 'descending' : 'ascending')}
            >
              {sort ? (
                <button
                  type="button"
                  className="sorter"
                  onClick={() => onOrder?.({ sort, descending: sorted?.descending === false })}
                >
                  {name}
                  {sorted && (sorted.descending ? <ArrowDown size={13} /> : <ArrowUp size={13} />)}
                </button>
              ) : (
                name
              )}
            </th>
          );
        })}
      </tr>
    </thead>
  );
}

export function Cells<Row, Sort extends string>({
  columns,
  row,
  lead,
}: {
  columns: Column<Row, Sort>[];
  row: Row;
  /** Drawn in the first cell. */
  lead?: ReactNode;
}): ReactNode {
  return columns.map(({ name, cell, className }, index) => (
    <td key={name} className={className}>
      {index === 0 && lead}
      {cell(row)}
    </td>
  ));
}

/** A cell of one or two lines that never wraps. */
export function Lines({
  first,
  second,
  strong,
}: {
  first: string;
  second?: string;
  strong?: boolean;
}): ReactNode {
  return (
    <>
      <span className={strong ? 'truncate cell-title' : 'truncate'} title={first}>
        {first}
      </span>
      {second && (
        <small className="truncate" title={second}>
          {second}
        </small>
      )}
    </>
  );
}
