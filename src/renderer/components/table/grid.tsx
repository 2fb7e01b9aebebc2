import { Check, ChevronDown, ChevronRight, Minus } from 'lucide-react';
import { useEffect, useId, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { joined } from '../../../shared/format.ts';
import type { Tone } from '../badge.tsx';
import { Cells, TableHead, type Column, type Order } from './columns.tsx';
import { useVirtualRows } from './use-virtual-rows.ts';

/** A group's heading, or a row. */
export type Line<Row> =
  | { heading: ReactNode; expanded: boolean }
  | { row: Row; tone?: Tone; isInGroup?: boolean };

/** What the user did to a line. `move` and `extend` are the arrow keys, without Shift and with it. */
export type Gesture = 'click' | 'enter' | 'move' | 'extend' | 'toggle' | 'expand' | 'collapse';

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
  cursor: number;
  onGesture: (index: number, gesture: Gesture) => void;
  isSelected?: (index: number) => boolean | 'partly';
  /** Many rows can be selected. They are lower, and each has a tick box. */
  multiple?: boolean;
}

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};
const KEYS: Record<string, Gesture> = {
  Enter: 'enter',
  ' ': 'toggle',
  ArrowRight: 'expand',
  ArrowLeft: 'collapse',
};
const NEAR_END = 40;

/** Draws only the rows in view. It is one tab stop, and the arrow keys move through it. */
export function Grid<Row, Sort extends string>(props: Props<Row, Sort>): ReactNode {
  const { label, columns, lines, partial, busy, onNearEnd, cursor, onGesture, isSelected, multiple } = props;
  const id = useId();
  const [table, setTable] = useState<HTMLTableElement | null>(null);
  const height = multiple ? 36 : 48;
  const { indexes, above, below, reveal } = useVirtualRows(table, lines.length, height);

  const nearEnd = (indexes.at(-1) ?? -Infinity) >= lines.length - NEAR_END;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const step = STEPS[event.key];
    const gesture = step ? (event.shiftKey ? 'extend' : 'move') : KEYS[event.key];
    if (!gesture) return;
    const index = Math.max(0, Math.min(lines.length - 1, cursor + (step ?? 0)));
    event.preventDefault();
    reveal(index);
    onGesture(index, gesture);
  }

  function onClick({ shiftKey, ctrlKey, metaKey, target }: MouseEvent, index: number): void {
    const toggles = ctrlKey || metaKey || (target instanceof Element && target.closest('.tick'));
    onGesture(index, !multiple ? 'click' : shiftKey ? 'extend' : toggles ? 'toggle' : 'click');
  }

  return (
    <table
      ref={setTable}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-to-interactive-role -- ARIA's grid pattern.
      role="grid"
      className={joined(' ', ['table grid', isSelected && 'openable', multiple && 'multiple'])}
      tabIndex={0}
      aria-label={label}
      aria-busy={busy}
      aria-multiselectable={multiple}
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
          const selected = isSelected?.(index);
          const tick = multiple && (
            <span className="tick" data-ticked={Boolean(selected) || undefined}>
              {selected === 'partly' ? <Minus /> : selected && <Check />}
            </span>
          );
          return (
            <tr
              key={index}
              id={`${id}-${index}`}
              className={joined(' ', [
                'line',
                ...('row' in line
                  ? [line.tone && `toned tone-${line.tone}`, line.isInGroup && 'member']
                  : ['group']),
              ])}
              style={{ height }}
              aria-rowindex={index + 2}
              aria-selected={isSelected && selected === true}
              data-cursor={index === cursor || undefined}
              onClick={(event) => onClick(event, index)}
            >
              {'row' in line ? (
                <Cells columns={columns} row={line.row} lead={tick} />
              ) : (
                // oxlint-disable-next-line jsx-a11y/role-supports-aria-props -- In a grid, a cell is a gridcell.
                <td aria-expanded={line.expanded}>
                  <div>
                    {tick}
                    {line.expanded ? <ChevronDown /> : <ChevronRight />}
                    {line.heading}
                  </div>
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
