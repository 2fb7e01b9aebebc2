import { useVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useState } from 'react';

const HEAD_HEIGHT = 34;

interface VirtualRows {
  /** The rows to draw, and the empty space that stands for the others. */
  indexes: number[];
  above: number;
  below: number;
  reveal: (index: number) => void;
}

/** The table has no scroll bar of its own: it moves with the screen, which leaves a small window all to the rows. */
export function useVirtualRows(table: HTMLElement | null, count: number, height: number): VirtualRows {
  const scroller = table?.closest('main') ?? null;
  const [offset, setOffset] = useState(0);

  useLayoutEffect(() => {
    if (!table || !scroller?.firstElementChild) return undefined;
    const observer = new ResizeObserver(() => {
      setOffset(
        table.getBoundingClientRect().top -
          scroller.getBoundingClientRect().top +
          scroller.scrollTop +
          HEAD_HEIGHT,
      );
    });
    observer.observe(scroller.firstElementChild);
    return () => observer.disconnect();
  }, [table, scroller]);

  // oxlint-disable-next-line react/incompatible-library -- Only with the React compiler, which is not used.
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller,
    initialOffset: () => document.querySelector('main')?.scrollTop ?? 0,
    estimateSize: () => height,
    scrollMargin: offset,
    scrollPaddingStart: HEAD_HEIGHT + (table?.previousElementSibling?.clientHeight ?? 0),
    overscan: 12,
  });
  const indexes = virtualizer.getVirtualItems().map((item) => item.index);
  const first = indexes[0] ?? 0;
  return {
    indexes,
    above: first * height,
    below: (count - first - indexes.length) * height,
    reveal: (index) => virtualizer.scrollToIndex(index),
  };
}
