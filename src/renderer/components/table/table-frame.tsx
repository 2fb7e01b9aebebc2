import { useEffect, useRef, type ReactNode } from 'react';
import type { Rows } from '../../data/use-pages.ts';
import { Button } from '../button.tsx';
import { Failure, Loading } from '../states.tsx';
import './table.css';

interface Props {
  source: Rows<unknown>;
  empty: ReactNode;
  /** Stays in view above the rows. */
  bar?: ReactNode;
  pane?: ReactNode;
  /** The grid, drawn once there are rows. */
  children: ReactNode;
}

/** The loading, empty and failed states of a list of any length, and the place of its pane. */
export function TableFrame({ source, empty, bar, pane, children }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const { rows, problem, showNext, showFirst } = source;

  // The answer to a new question is read from its top.
  useEffect(() => {
    if (frame.current && frame.current.getBoundingClientRect().top < 0) frame.current.scrollIntoView();
  }, [source.key]);

  return (
    <div ref={frame} className="table-and-pane">
      <div className="card table-frame" tabIndex={rows?.length ? undefined : -1}>
        {bar && <div className="table-bar">{bar}</div>}
        {Boolean(rows?.length) && children}
        {problem && <Failure problem={problem} retry={source.reload} />}
        {!problem && !rows?.length && (source.loading || !rows ? <Loading /> : empty)}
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
      {pane}
    </div>
  );
}
