import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Rows } from '../../data/use-pages.ts';
import { Button } from '../button.tsx';
import { Failure, Loading } from '../states.tsx';
import { DetailPane, type Detail } from './detail-pane.tsx';
import { Grid, type GridProps, type Line } from './grid.tsx';
import './table.css';

interface Props<Row, Sort extends string> extends GridProps<Row, Sort> {
  source: Rows<Row>;
  empty: ReactNode;
  /** Drawn above a row that starts a group. */
  heading?: (row: Row, previous: Row | undefined) => ReactNode;
  /** Makes rows open in a pane. */
  detail?: { key: (row: Row) => string | number; show: (row: Row) => Detail };
}

/** A list of any length, with its loading, empty and failed states and a pane for the chosen row. */
export function DataTable<Row, Sort extends string = never>({
  source,
  empty,
  heading,
  detail,
  ...grid
}: Props<Row, Sort>): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<{ row: Row; takeFocus: boolean }>();
  const { rows, problem, showNext, showFirst } = source;

  // The answer to a new question is read from its top.
  useEffect(() => {
    if (frame.current && frame.current.getBoundingClientRect().top < 0) frame.current.scrollIntoView();
  }, [source.key]);

  const isOpen = (row: Row): boolean => opened !== undefined && detail?.key(row) === detail?.key(opened.row);
  const lines = (rows ?? []).flatMap((row, index, all): Line<Row>[] => {
    const title = heading?.(row, all[index - 1]);
    return title ? [{ heading: title }, { row }] : [{ row }];
  });

  function pick(row: Row, by: 'click' | 'enter' | 'arrow'): void {
    if (by !== 'arrow' || opened) setOpened({ row, takeFocus: by === 'enter' });
  }

  return (
    <div ref={frame}>
      <div className="card table-frame">
        {lines.length > 0 && (
          <Grid
            {...grid}
            lines={lines}
            partial={Boolean(source.loadMore ?? showNext)}
            busy={source.loading ?? false}
            onNearEnd={source.loadMore}
            isOpen={isOpen}
            onPick={detail && pick}
          />
        )}
        {problem && <Failure problem={problem} retry={source.reload} />}
        {!problem && lines.length === 0 && (source.loading || !rows ? <Loading /> : empty)}
        {(showNext ?? showFirst) && (
          <div className="row end table-foot">
            {showFirst && (
              <Button small onPress={showFirst}>
                Back to the first rows
              </Button>
            )}
            {showNext && (
              <Button small onPress={showNext}>
                Show the next rows
              </Button>
            )}
          </div>
        )}
      </div>
      {detail && opened && (
        <DetailPane
          key={detail.key(opened.row)}
          {...detail.show(rows?.find(isOpen) ?? opened.row)}
          focusRequest={opened.takeFocus ? opened : null}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  );
}
