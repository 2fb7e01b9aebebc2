import { UserError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../limits.ts';
import { CELLS, checkRowSize, COLUMNS, tooManyCells, tooManyColumns } from '../row-limits.ts';
import { isBlank, type TableRow } from '../table.ts';
import { damagedWorkbook, type Part, visit, visitInSteps, type XmlVisitor } from './parts.ts';

/** What a sheet's cells refer to by index. */
export interface Lookups {
  strings: string[];
  /** For each cell style, whether it shows a number as the digits stored. */
  plainStyles: boolean[];
  /** For each cell style, the days that bring its dates to the usual count from 1900. */
  dayShifts: number[];
}

/** General, 0, 0.00E+00, ##0.0E+0 and Text. Excel itself chooses the scientific ones for long numbers. */
const PLAIN_FORMAT_IDS = ['0', '1', '11', '48', '49'];
/** The built-in formats of dates and times: the common ones, the East Asian ones and the Thai ones. */
const DATE_FORMAT_ID = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01])$/;
/** In a format: quoted and escaped text, padding, and a colour, condition or locale. */
const LITERALS = /"[^"]*"|[\\_*].|\[[^\]]*\]/g;
const DAYS_FROM_1900_TO_1904 = 1462;

/** Workbooks that began on a Mac may count their days from 1904. */
export async function readLookups(
  stringsPart: Part | undefined,
  stylesPart: Part | undefined,
  from1904: boolean,
): Promise<Lookups> {
  const strings: string[] = [];
  const value = valueCollector();
  await visit(stringsPart, {
    ...value,
    close(name) {
      value.close(name);
      if (name === 'si') strings.push(value.take());
    },
  });

  const plainFormats = new Set(PLAIN_FORMAT_IDS);
  const dateFormats = new Map<string, boolean>();
  const plainStyles: boolean[] = [];
  const dayShifts: number[] = [];
  let inCellStyles = false;
  await visit(stylesPart, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'numFmt' && /^(?:general|0|@)$/i.test(formatCode)) plainFormats.add(numFmtId);
      if (name === 'numFmt')
        dateFormats.set(numFmtId, /[dmy]/i.test(formatCode.slice(0, 255).replace(LITERALS, '')));
      if (name === 'cellXfs') inCellStyles = true;
      if (name !== 'xf' || !inCellStyles) return;
      plainStyles.push(plainFormats.has(numFmtId));
      const isDate = dateFormats.get(numFmtId) ?? DATE_FORMAT_ID.test(numFmtId);
      dayShifts.push(from1904 && isDate ? DAYS_FROM_1900_TO_1904 : 0);
    },
    close(name) {
      if (name === 'cellXfs') inCellStyles = false;
    },
  });
  return { strings, plainStyles, dayShifts };
}

/** `onText` is told how many characters the sheet's cells have held so far. */
export async function* sheetBatches(
  part: Part,
  lookups: Lookups,
  onText: (characters: number) => void,
): AsyncIterable<TableRow[]> {
  const rows: TableRow[] = [];
  const value = valueCollector();
  let cellCount = 0;
  let characters = 0;
  let row: TableRow = { line: 0, cells: [] };
  let cell: Cell = { column: -1, type: 'n', style: 0, isFormula: false };

  const steps = visitInSteps(part, {
    open(name, { r: reference, t: type = 'n', s: style = '0' }) {
      value.open(name);
      if (name === 'row') {
        row = { line: rowNumber(reference, row.line), cells: [] };
        cell.column = -1;
      } else if (name === 'c') {
        const column = reference === undefined ? cell.column + 1 : columnIndex(reference);
        cell = { column, type, style: Number(style), isFormula: false };
      } else if (name === 'f') {
        cell.isFormula = true;
      }
    },
    text: value.text,
    close(name) {
      value.close(name);
      if (name === 'c') {
        addCell(row, cell, value.take(), lookups);
        onText((characters += row.cells[cell.column]?.length ?? 0));
      }
      if (name === 'row' && (cellCount += row.cells.length) > CELLS) throw tooManyCells();
      if (name === 'row' && !row.cells.every(isBlank)) {
        checkRowSize(row.cells, row.line);
        rows.push(row);
      }
    },
  });
  for await (const _ of steps) if (rows.length > 0) yield rows.splice(0);
}

interface Cell {
  column: number;
  type: string;
  style: number;
  isFormula: boolean;
}

function addCell(
  row: TableRow,
  cell: Cell,
  stored: string,
  { strings, plainStyles, dayShifts }: Lookups,
): void {
  const { column, type, isFormula } = cell;
  if (stored === '' && !isFormula) return;
  if (column >= COLUMNS) throw tooManyColumns(row.line);
  const text = type === 's' ? strings[Number(stored)] : type === 'b' ? booleanText(stored) : stored;
  if (text === undefined || column < 0) throw damagedWorkbook();
  while (row.cells.length < column) row.cells.push('');
  const shift = type === 'n' && stored !== '' ? dayShifts[cell.style] : 0;
  row.cells[column] = shift ? String(Number(stored) + shift) : text;

  const isText = type === 's' || type === 'str' || type === 'inlineStr';
  const isAsTyped = isText || (type === 'n' && plainStyles[cell.style] !== false);
  if (!isText) (row.typedCells ??= []).push(column);
  if (isFormula || !isAsTyped) (row.derivedCells ??= []).push(column);
}

function booleanText(stored: string): string {
  return stored === '0' ? 'FALSE' : 'TRUE';
}

/** Gathers the text of a cell or shared string, across formatting runs and without phonetic guides. */
function valueCollector(): { open(name: string): void; take(): string } & Required<Omit<XmlVisitor, 'open'>> {
  let gathered = '';
  let inValue = false;
  let inPhonetics = false;
  const mark = (name: string, isOpen: boolean): void => {
    if (name === 't' || name === 'v') inValue = isOpen;
    else if (name === 'rPh') inPhonetics = isOpen;
  };
  return {
    open: (name) => mark(name, true),
    close: (name) => mark(name, false),
    text: (text) => {
      if (inValue && !inPhonetics) gathered += text;
    },
    take: () => {
      const text = gathered;
      gathered = '';
      // Characters that XML cannot hold are written as _x000D_.
      return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    },
  };
}

function rowNumber(reference: string | undefined, previous: number): number {
  const line = Math.max(Math.trunc(Number(reference)) || 0, previous + 1);
  if (line <= LIMITS.workbookRows) return line;
  throw new UserError(
    'too-many-rows',
    'A sheet has more than the limit of 1,048,576 rows.',
    'Export the data as CSV instead.',
  );
}

function columnIndex(reference: string): number {
  let column = 0;
  for (let index = 0; reference.charCodeAt(index) >= 0x41; index++) {
    column = column * 26 + (reference.charCodeAt(index) & 0x1f);
  }
  return column - 1;
}
