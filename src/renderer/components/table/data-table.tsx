import { useState, type ReactNode } from 'react';
import type { Rows } from '../../data/use-pages.ts';
import { DetailPane, type Detail } from './detail-pane.tsx';
import { Grid, type Gesture, type GridProps } from './grid.tsx';
import { TableFrame } from './table-frame.tsx';

interface Props<Row, Sort extends string> extends GridProps<Row, Sort> {
  source: Rows<Row>;
  empty: ReactNode;
  /** Makes rows open in a pane. */
  detail?: { key: (row: Row) => string | number; show: (row: Row) => Detail };
}

/** A list to read, of any length, with a pane for the chosen row. */
export function DataTable<Row, Sort extends string = never>({
  source,
  empty,
  detail,
  ...grid
}: Props<Row, Sort>): ReactNode {
  const [opened, setOpened] = useState<{ row: Row; takeFocus: boolean }>();
  const [cursor, setCursor] = useState(0);
  const rows = source.rows ?? [];
  const isOpen = (row: Row | undefined): boolean =>
    opened !== undefined && row !== undefined && detail?.key(row) === detail?.key(opened.row);

  function onGesture(index: number, gesture: Gesture): void {
    const row = rows[index];
    const takeFocus = gesture === 'enter' || gesture === 'toggle';
    setCursor(index);
    if (row && (takeFocus || gesture === 'click' || opened)) setOpened({ row, takeFocus });
  }

  const pane = detail && opened && (
    <DetailPane
      key={detail.key(opened.row)}
      {...detail.show(rows.find(isOpen) ?? opened.row)}
      focusRequest={opened.takeFocus ? opened : null}
      onClose={() => setOpened(undefined)}
    />
  );
  return (
    <TableFrame source={source} empty={empty} pane={pane}>
      <Grid
        {...grid}
        lines={rows.map((row) => ({ row }))}
        partial={Boolean(source.loadMore ?? source.showNext)}
        busy={source.loading ?? false}
        onNearEnd={source.loadMore}
        cursor={Math.min(cursor, rows.length - 1)}
        onGesture={onGesture}
        isSelected={detail && ((index) => isOpen(rows[index]))}
      />
    </TableFrame>
  );
}
