import { sourceFromBytes } from '../../source-file.ts';
import { zipOf } from '../../vault/testing/open.ts';
import type { Table } from '../table.ts';

export interface Style {
  separator?: string;
  lineEnd?: string;
  quoteAll?: boolean;
}

export function csv(rows: string[][], { separator = ',', lineEnd = '\n', quoteAll = false }: Style = {}) {
  const field = (cell: string) =>
    quoteAll || /["\r\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((row) => row.map(field).join(separator) + lineEnd).join('');
}

/** With `chunkBytes`, it is delivered in pieces of that size. */
export function fileOf(content: string | Buffer, chunkBytes?: number) {
  const bytes = Buffer.from(content);
  const file = sourceFromBytes('table', bytes);
  if (!chunkBytes) return file;
  return {
    ...file,
    async *chunks() {
      for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
    },
  };
}

export async function rowsOf(table: Table) {
  return (await Array.fromAsync(table.batches())).flat();
}

/** Text, or the XML of a whole cell, in which `@` stands for its reference. */
export type SheetCell = string | { xml: string };

export function sheetXml(rows: SheetCell[][]) {
  const cellXml = (cell: SheetCell, reference: string) => {
    if (typeof cell !== 'string') return cell.xml.replace('@', reference);
    const text = cell.replace(
      /_(?=x)|[&<>]|[^ -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu,
      (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`,
    );
    return cell && `<c r="${reference}" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
  };
  return rows
    .map((row, index) => {
      const cells = row.map((cell, column) =>
        cellXml(cell, `${String.fromCharCode(65 + column)}${index + 1}`),
      );
      return `<row r="${index + 1}">${cells.join('')}</row>`;
    })
    .join('');
}

/** Each sheet is rows, or their XML. Style 1 is a date. */
export function workbook(
  sheets: (SheetCell[][] | string)[],
  parts: Record<string, string> = {},
  compress = true,
) {
  const each = (write: (id: number) => string) => sheets.map((_, index) => write(index + 1)).join('');
  return zipOf(
    {
      'xl/workbook.xml': `<workbook><sheets>${each((id) => `<sheet name="S${id}" r:id="r${id}"/>`)}</sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': `<Relationships>
      ${each((id) => `<Relationship Id="r${id}" Type="x/worksheet" Target="worksheets/${id}.xml"/>`)}
      <Relationship Id="t" Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/>
      <Relationship Id="s" Type="x/styles" Target="styles.xml"/></Relationships>`,
      'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
      ...Object.fromEntries(
        sheets.map((rows, index) => [
          `xl/worksheets/${index + 1}.xml`,
          `<worksheet><sheetData>${typeof rows === 'string' ? rows : sheetXml(rows)}</sheetData></worksheet>`,
        ]),
      ),
      ...parts,
    },
    compress,
  );
}
