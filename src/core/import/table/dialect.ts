import { sum } from '../../../shared/totals.ts';
import { type Dialect, LINE_END } from './record.ts';
import { createRowReader } from './row-reader.ts';
import { SAMPLE_ROWS, type TableRow, usualWidth } from './table.ts';

const SEPARATORS = [',', ';', '\t', '|'];
/** Excel's way to name the separator. A spreadsheet that saves the line again quotes or pads it. */
const SEPARATOR_LINE = /^([\r\n]*)"?sep=([^\r\n"])"?[,;\t| ]*(?=[\r\n]|$)/i;

/** A header with a spreadsheet's other separator as padding after it: `name,url,password;;`. */
const PADDED_HEADER = /^[^;\r\n]+,[^;\r\n]*[^,;\r\n](;);*[\r\n]|^[^,\r\n]+;[^,\r\n]*[^,;\r\n](,),*[\r\n]/;

/** Two cells of `label|type|value`, whose bars separate no cells. */
const TYPED_CELLS = /(?:[,;\t]"?\p{L}[\p{L} ./-]{0,40}\|\d\d?\|[^|\r\n]{0,200}?){2}/u;

interface Judgement {
  score: number;
  width: number;
  uniform: boolean;
  isTable: boolean;
}

/** Works out the dialect from the start of a file. */
export function detectDialect(head: string, isWhole: boolean): Dialect {
  const text = withoutSeparatorLine(head);
  const declared = SEPARATOR_LINE.exec(head)?.[2];
  const separators = SEPARATORS.filter((separator) => separator !== '|' || !TYPED_CELLS.test(text));
  const dialects = (declared ? [declared] : separators).flatMap((separator): Dialect[] => {
    const plain = { separator, padded: isPadded(text, separator) };
    // Escapes are taken only where they make more rows whole than RFC 4180 does.
    return text.includes('\\"') ? [plain, { ...plain, backslashes: 'possible' }] : [plain];
  });
  const lastLine = isWhole ? Infinity : lastWholeLine(text, dialects);
  const judged = dialects
    .map((dialect) => {
      const rows = createRowReader(dialect)(text, true);
      const whole = rows.filter((row) => row.line <= lastLine && (isWhole || !row.unterminated));
      return { dialect, ...judge(whole.length > 0 ? whole : rows) };
    })
    .sort((a, b) => b.score - a.score || b.width - a.width);
  const padding = PADDED_HEADER.exec(text)?.slice(1).join('');
  const best = judged.find((each) => each.dialect.separator === padding && each.uniform) ?? judged[0];
  if (!best || !(declared || best.isTable)) return { separator: '' };
  return { ...best.dialect, width: best.width, uniform: best.uniform };
}

/** Removes a `sep=` line. Its line end stays, so that lines keep their numbers. */
export function withoutSeparatorLine(head: string): string {
  return head.replace(SEPARATOR_LINE, '$1');
}

/** The last line to judge by. A quoted field that runs past the head is not broken, and its lines are not rows. */
function lastWholeLine(text: string, dialects: Dialect[]): number {
  const readings = dialects.map((dialect) => createRowReader(dialect)(text, false));
  return Math.min(...readings.filter((rows) => judge(rows).isTable).map((rows) => rows.at(-1)?.line ?? 0));
}

function judge(all: TableRow[]): Judgement {
  const rows = all.slice(0, SAMPLE_ROWS);
  const split = rows.filter((row) => row.cells.length > 1 && !isTrackData(row));
  const sound = rows.filter(isSound);
  const width = usualWidth(sound);
  const usual = sound.filter((row) => row.cells.length === width);
  const body = rows.filter((row) => row.line >= (usual[0]?.line ?? 0) && !row.unterminated);
  return {
    score:
      2 * lineCount(all.filter(isSound)) +
      lineCount(all.filter((row) => isSound(row) && row.cells.length === width)),
    width,
    uniform: body.length > 1 && body.every((row) => row.doubtful || row.cells.length === width),
    isTable: sound.length > 0 && (split.length * 2 >= rows.length || (usual.length > 1 && width > 2)),
  };
}

function isSound(row: TableRow): boolean {
  return row.cells.length > 1 && !row.doubtful && !isTrackData(row);
}

/** A card's second track opens with a semicolon that separates nothing. */
function isTrackData({ cells }: TableRow): boolean {
  return cells.length === 2 && cells[0] === '' && /^\d{12,19}=/.test(cells[1] ?? '');
}

/** Counts lines and not rows, because a wrong separator makes a row of each line of a quoted note. */
function lineCount(rows: TableRow[]): number {
  return sum(rows.map(({ cells }) => cells.join('').split(LINE_END).length));
}

function isPadded(head: string, separator: string): boolean {
  const unquoted = head.replace(/"[^"]*"/g, 'q');
  const followers = unquoted.split(separator).slice(1);
  return followers.length > 1 && followers.every((text) => /^(?:[ \r\n]|$)/.test(text));
}
