import type { Dialect } from './record.ts';
import { createRowReader } from './row-reader.ts';
import { SAMPLE_ROWS, type TableRow, usualWidth } from './table.ts';

const SEPARATORS = [',', ';', '\t', '|'];
/** Excel's way to name the separator. A spreadsheet that saves the line again quotes or pads it. */
const SEPARATOR_LINE = /^([\r\n]*)"?sep=([^\r\n"])"?[,;\t| ]*(?=[\r\n]|$)/i;

/** Works out the dialect from the start of a file. */
export function detectDialect(head: string, isWhole: boolean): Dialect {
  const rowsOf = (dialect: Dialect): TableRow[] => {
    const rows = createRowReader(dialect).read(withoutSeparatorLine(head), true);
    return (isWhole || rows.length === 1 ? rows : rows.slice(0, -1)).slice(0, SAMPLE_ROWS);
  };
  const declared = SEPARATOR_LINE.exec(head)?.[2];
  const [best] = (declared ? [declared] : SEPARATORS)
    .map((separator) => {
      const dialect = { separator, padded: isPadded(head, separator) };
      return { dialect, ...judge(rowsOf(dialect)) };
    })
    .sort((a, b) => b.score - a.score || b.width - a.width);
  if (!best || !(declared || best.isTable)) return { separator: '' };
  return { ...best.dialect, width: best.width, uniform: best.uniform };
}

/** The line end stays, so that lines keep their numbers. */
export function withoutSeparatorLine(head: string): string {
  return head.replace(SEPARATOR_LINE, '$1');
}

function judge(rows: TableRow[]): { score: number; width: number; uniform: boolean; isTable: boolean } {
  const split = rows.filter((row) => row.cells.length > 1 && !isTrackData(row));
  const sound = split.filter((row) => !row.doubtful);
  const width = usualWidth(sound);
  const usual = sound.filter((row) => row.cells.length === width);
  const body = rows.filter((row) => row.line >= (usual[0]?.line ?? 0) && !row.unterminated);
  return {
    score: sound.length + usual.length,
    width,
    uniform: body.length > 1 && body.every((row) => row.doubtful || row.cells.length === width),
    isTable: sound.length > 0 && (split.length * 2 >= rows.length || (usual.length > 1 && width > 2)),
  };
}

/** A card's second track opens with a semicolon that separates nothing. */
function isTrackData({ cells }: TableRow): boolean {
  return cells.length === 2 && cells[0] === '' && /^\d{12,19}=/.test(cells[1] ?? '');
}

function isPadded(head: string, separator: string): boolean {
  const unquoted = head.replace(/"[^"]*"/g, 'q');
  const followers = unquoted.split(separator).slice(1);
  return followers.length > 1 && followers.every((text) => /^(?:[ \r\n]|$)/.test(text));
}
