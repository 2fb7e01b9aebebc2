import type { TableLine } from '../../../../shared/table.ts';

/** The rows with these numbers, or with `all`, every row that passes the filters but these. */
export interface Selected {
  all: boolean;
  numbers: ReadonlySet<number>;
  /** It was made by a plain click, and so moves with the arrow keys. */
  followsCursor?: boolean;
}

export const NONE: Selected = { all: false, numbers: new Set() };
export const ALL: Selected = { all: true, numbers: new Set() };

/** A heading stands for its whole group, loaded or not. */
export function numbersOf(line: TableLine | undefined): number[] {
  if (!line) return [];
  return 'row' in line ? [line.row.number] : line.group.numbers;
}

export function isEmpty({ all, numbers }: Selected): boolean {
  return !all && numbers.size === 0;
}

export function covers({ all, numbers }: Selected, line: TableLine | undefined): boolean | 'partly' {
  const members = numbersOf(line);
  const count = members.filter((number) => numbers.has(number) !== all).length;
  return count > 0 && (count === members.length || 'partly');
}

export function including({ all, numbers }: Selected, changed: number[], included: boolean): Selected {
  const others = new Set(changed);
  return { all, numbers: included === all ? numbers.difference(others) : numbers.union(others) };
}
