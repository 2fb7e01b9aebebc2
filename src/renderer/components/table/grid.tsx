import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Cells, TableHead, type Column, type Order } from './columns.tsx';
import { ROW_HEIGHT, useVirtualRows } from './use-virtual-rows.ts';

/** A heading among the rows, or a row. */
export type Line<Row> = { heading: ReactNode } | { row: Row };

export interface GridProps<Row, Sort extends string> {
  label: string;
  columns: Column<Row, Sort>[];
  order?: Order<Sort>;
  onOrder?: (order: Order<Sort>) => void;
}

interface Props<Row, Sort extends string> extends GridProps<Row, Sort> {
  lines: Line<Row>[];
  /** Whether there are rows beyond `lines`. */
  partial: boolean;
  busy: boolean;
  onNearEnd?: () => void;
  isOpen: (row: Row) => boolean;
  onPick?: (row: Row, by: 'click' | 'enter' | 'arrow') => void;
}

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};
const NEAR_END = 40;

/** Draws only the rows in view. It is one tab stop, and the arrow keys move through it. */
export function Grid<Row, Sort extends string>(props: Props<Row, Sort>): ReactNode {
  const { label, columns, lines, partial, busy, onNearEnd, isOpen, onPick } = props;
  const id = useId();
  const [table, setTable] = useState<HTMLTableElement | null>(null);
  const [position, setPosition] = useState(0);
  const cursor = Math.min(position, lines.length - 1);
  const { indexes, above, below, reveal } = useVirtualRows(table, lines.length);

  const nearEnd = (indexes.at(-1) ?? -Infinity) >= lines.length - NEAR_END;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);

  function pick(index: number, by: 'click' | 'enter' | 'arrow'): void {
    const line = lines[index];
    setPosition(index);
    if (by !== 'click') reveal(index);
    if (line && 'row' in line) onPick?.(line.row, by);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const step = STEPS[event.key];
    if (step) pick(Math.max(0, Math.min(lines.length - 1, cursor + step)), 'arrow');
    else if (event.key === 'Enter' || event.key === ' ') pick(cursor, 'enter');
    else return;
    event.preventDefault();
  }

  return (
    <table
      ref={setTable}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-to-interactive-role -- ARIA's grid pattern.
      role="grid"
      className={onPick ? 'table grid openable' : 'table grid'}
      tabIndex={0}
      aria-label={label}
      aria-busy={busy}
      aria-rowcount={partial ? -1 : lines.length + 1}
      aria-activedescendant={indexes.includes(cursor) ? `${id}-${cursor}` : undefined}
      onKeyDown={onKeyDown}
    >
      <TableHead columns={columns} order={props.order} onOrder={props.onOrder} />
      <tbody>
        <tr aria-hidden="true" style={{ height: above }} />
        {indexes.map((index) => {
          const line = lines[index];
          if (!line) return null;
          return (
            <tr
              key={index}
              id={`${id}-${index}`}
              className={'row' in line ? 'line' : 'line group'}
              style={{ height: ROW_HEIGHT }}
              aria-rowindex={index + 2}
              aria-selected={'row' in line && onPick ? isOpen(line.row) : undefined}
              data-cursor={index === cursor || undefined}
              onClick={() => pick(index, 'click')}
            >
              {'row' in line ? (
                <Cells columns={columns} row={line.row} />
              ) : (
                <td>
                  <div>{line.heading}</div>
                </td>
              )}
            </tr>
          );
        })}
        <tr aria-hidden="true" style={{ height: below }} />
      </tbody>
    </table>
  );
}
