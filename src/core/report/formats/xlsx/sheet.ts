import stringWidth from 'fast-string-width';
import { COLOURS, TONES } from '../../document/palette.ts';
import { escapeMarkup } from '../../escape.ts';
import { sum } from '../../../../shared/totals.ts';
import type { Value } from '../csv.ts';

export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

/** Excel calls a workbook damaged if a cell holds more than 32,767 characters. */
const LONGEST_CELL = 32_000;
const FORMULA_START = /^\s*[=+\-@]/;

const LINE_HEIGHT = 15;
const TALLEST_ROW = 409;
/** Lines break between words, and so are not full. */
const WRAPPING_LOSS = 1.1;

const LOOKS = {
  plain: { font: 0, fill: 0, border: 0 },
  ruled: { font: 0, fill: 0, border: 1 },
  strong: { font: 1, fill: 0, border: 0 },
  title: { font: 2, fill: 0, border: 0 },
  heading: { font: 3, fill: 0, border: 0 },
  header: { font: 1, fill: 2, border: 0 },
  warning: { font: 1, fill: 3, border: 0 },
};
const LOOK_NAMES = Object.keys(LOOKS);

export interface SheetRow {
  /** A list is the paragraphs of one cell. */
  cells: (Value | string[])[];
  look: keyof typeof LOOKS;
  /** Its last cell is merged with those to its right. */
  spans?: boolean;
}

export interface Sheet {
  name: string;
  /** In characters. */
  widths: number[];
  rows: Iterable<SheetRow>;
  /** The table that has filters: its header's row, from 1, and its size. A header in the first row is frozen. */
  filter?: { row: number; records: number; columns: number };
}

const argb = (colour: string): string => `FF${colour.slice(1).toUpperCase()}`;
const font = (size: number, bold: boolean): string =>
  `<font>${bold ? '<b/>' : ''}<sz val="${size}"/><name val="Calibri"/></font>`;
const fill = (colour: string): string =>
  `<fill><patternFill patternType="solid"><fgColor rgb="${argb(colour)}"/></patternFill></fill>`;

/** Each look comes twice. The second keeps text that looks like a formula as text even after it is edited. */
export function stylesXml(): string {
  const formats = Object.values(LOOKS).flatMap((look) =>
    [0, 1].map(
      (quoted) =>
        `<xf numFmtId="0" fontId="${look.font}" fillId="${look.fill}" borderId="${look.border}" xfId="0" quotePrefix="${quoted}" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1"><alignment horizontal="left" vertical="top" wrapText="1"/></xf>`,
    ),
  );
  return [
    `${XML_HEAD}<styleSheet xmlns="${SPREADSHEET}">`,
    `<fonts count="4">${font(11, false)}${font(11, true)}${font(18, true)}${font(13, true)}</fonts>`,
    '<fills count="4"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
    `${fill(COLOURS.line)}${fill(TONES['not-checked'].wash)}</fills>`,
    '<borders count="2"><border><left/><right/><top/><bottom/><diagonal/></border>',
    `<border><left/><right/><top/><bottom style="thin"><color rgb="${argb(COLOURS.line)}"/></bottom><diagonal/></border></borders>`,
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${formats.length}">${formats.join('')}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join('');
}

function columnName(index: number): string {
  return (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function cellText(paragraphs: string[]): string {
  const text = paragraphs.map(escapeMarkup).join('\n');
  const kept =
    text.length > LONGEST_CELL
      ? `${text.slice(0, LONGEST_CELL).replace(/&[#\d]*$|[\ud800-\udbff]$/, '')}… [cut here; the CSV report has it whole]`
      : text;
  // A spreadsheet reads _x0041_ as the letter A.
  return kept.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
}

/** LibreOffice does not fit a row to its text on opening, and no spreadsheet does where cells are merged. */
function heightOf({ cells, look, spans }: SheetRow, widths: number[]): number {
  let most = 1;
  for (const [index, value] of cells.entries()) {
    if (!value || typeof value === 'number') continue;
    const width = spans && index === cells.length - 1 ? sum(widths.slice(index)) : (widths[index] ?? 1);
    const lines = (text: string): number => Math.ceil((stringWidth(text) * WRAPPING_LOSS) / width);
    most = Math.max(most, typeof value === 'string' ? lines(value) : sum(value.map(lines)));
  }
  return Math.min(TALLEST_ROW, most * LINE_HEIGHT + (look === 'title' ? 12 : look === 'heading' ? 4 : 0));
}

function rowXml(row: SheetRow, number: number, widths: number[]): string {
  const style = 2 * LOOK_NAMES.indexOf(row.look);
  const height = heightOf(row, widths);
  let xml = `<row r="${number}"${height > LINE_HEIGHT ? ` ht="${height}" customHeight="1"` : ''}>`;
  for (const [index, value] of row.cells.entries()) {
    const place = `${columnName(index)}${number}`;
    if (value === null || value === undefined || value === '') {
      if (row.look !== 'plain') xml += `<c r="${place}" s="${style}"/>`;
      continue;
    }
    if (typeof value === 'number') {
      xml += `<c r="${place}" s="${style}"><v>${value}</v></c>`;
    } else {
      const text = cellText(typeof value === 'string' ? [value] : value);
      xml += `<c r="${place}" s="${FORMULA_START.test(text) ? style + 1 : style}" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
    }
  }
  return `${xml}</row>`;
}

/** `pageHeader` is printed on every page. */
export function* sheetXml({ widths, rows, filter }: Sheet, pageHeader: string): Iterable<string> {
  const isList = filter?.row === 1;
  const view = isList
    ? '<sheetView workbookViewId="0"><pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView>'
    : '<sheetView workbookViewId="0" showGridLines="0"/>';
  const columns = widths.map(
    (width, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  yield `${XML_HEAD}<worksheet xmlns="${SPREADSHEET}"><sheetPr><pageSetUpPr fitToPage="${Number(!isList)}"/></sheetPr>`;
  yield `<sheetViews>${view}</sheetViews><sheetFormatPr defaultRowHeight="${LINE_HEIGHT}"/><cols>${columns.join('')}</cols><sheetData>`;
  const merges: string[] = [];
  let number = 0;
  for (const row of rows) {
    yield rowXml(row, ++number, widths);
    if (row.spans && row.cells.length < widths.length)
      merges.push(
        `<mergeCell ref="${columnName(row.cells.length - 1)}${number}:${columnName(widths.length - 1)}${number}"/>`,
      );
  }
  yield '</sheetData>';
  if (filter)
    yield `<autoFilter ref="A${filter.row}:${columnName(filter.columns - 1)}${filter.row + filter.records}"/>`;
  if (merges.length > 0) yield `<mergeCells count="${merges.length}">${merges.join('')}</mergeCells>`;
  yield '<pageSetup paperSize="9" orientation="landscape" fitToHeight="0"/>';
  // In a header, & begins a code such as &P for the page number.
  const header = cellText([pageHeader.replaceAll('&', '&&')]);
  yield `<headerFooter><oddHeader>&amp;C${header}</oddHeader><oddFooter>&amp;RPage &amp;P of &amp;N</oddFooter></headerFooter></worksheet>`;
}
