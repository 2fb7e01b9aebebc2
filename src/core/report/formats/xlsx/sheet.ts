import { COLOURS, TONES } from '../../document/palette.ts';
import { markupText } from '../../inert.ts';
import type { Value } from '../csv.ts';

export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

/** Excel calls a workbook damaged if a cell holds more than 32,767 characters. */
const LONGEST_CELL = 32_000;
const FORMULA_START = /^\s*[=+\-@]/;

const LOOKS = {
  plain: { font: 0, fill: 0, wrap: 0 },
  wrapped: { font: 0, fill: 0, wrap: 1 },
  strong: { font: 1, fill: 0, wrap: 0 },
  title: { font: 2, fill: 0, wrap: 0 },
  header: { font: 1, fill: 2, wrap: 0 },
  mark: { font: 1, fill: 3, wrap: 0 },
};
const LOOK_NAMES = Object.keys(LOOKS);

export interface SheetRow {
  /** A list is the paragraphs of one cell. */
  cells: (Value | string[])[];
  look: keyof typeof LOOKS;
}

export interface Sheet {
  name: string;
  widths: number[];
  rows: Iterable<SheetRow>;
  /** For a plain table, whose first row is frozen and has filters: how many rows follow that one. */
  records?: number;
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
        `<xf numFmtId="0" fontId="${look.font}" fillId="${look.fill}" borderId="0" xfId="0" quotePrefix="${quoted}" applyFont="1" applyFill="1" applyAlignment="1"><alignment vertical="top" wrapText="${look.wrap}"/></xf>`,
    ),
  );
  return [
    `${XML_HEAD}<styleSheet xmlns="${SPREADSHEET}">`,
    `<fonts count="3">${font(11, false)}${font(11, true)}${font(16, true)}</fonts>`,
    '<fills count="4"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
    `${fill(COLOURS.line)}${fill(TONES['not-checked'].wash)}</fills>`,
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${formats.length}">${formats.join('')}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join('');
}

function columnName(index: number): string {
  return (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function cellText(paragraphs: string[]): string {
  const text = paragraphs.map(markupText).join('\n');
  const kept =
    text.length > LONGEST_CELL
      ? `${text.slice(0, LONGEST_CELL).replace(/&[#\d]*$|[\ud800-\udbff]$/, '')}… [cut here; the CSV report has it whole]`
      : text;
  // A spreadsheet reads _x0041_ as the letter A.
  return kept.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
}

function rowXml({ cells, look }: SheetRow, number: number): string {
  const style = 2 * LOOK_NAMES.indexOf(look);
  let xml = `<row r="${number}">`;
  for (const [index, value] of cells.entries()) {
    if (value === null || value === undefined || value === '') continue;
    const place = `${columnName(index)}${number}`;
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
export function* sheetXml({ widths, rows, records }: Sheet, pageHeader: string): Iterable<string> {
  const view =
    records === undefined
      ? '<sheetView workbookViewId="0" showGridLines="0"/>'
      : '<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView>';
  const columns = widths.map(
    (width, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  yield `${XML_HEAD}<worksheet xmlns="${SPREADSHEET}"><sheetPr><pageSetUpPr fitToPage="${Number(records === undefined)}"/></sheetPr>`;
  yield `<sheetViews>${view}</sheetViews><cols>${columns.join('')}</cols><sheetData>`;
  let number = 0;
  for (const row of rows) yield rowXml(row, ++number);
  yield '</sheetData>';
  if (records !== undefined) yield `<autoFilter ref="A1:${columnName(widths.length - 1)}${records + 1}"/>`;
  yield '<pageSetup paperSize="9" orientation="landscape" fitToHeight="0"/>';
  yield `<headerFooter><oddHeader>&amp;C${pageHeader}</oddHeader><oddFooter>&amp;RPage &amp;P of &amp;N</oddFooter></headerFooter></worksheet>`;
}
