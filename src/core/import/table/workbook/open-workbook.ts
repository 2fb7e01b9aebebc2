import { posix } from 'node:path';
import { UserError } from '../../../../shared/errors.ts';
import { MEGABYTE } from '../../limits.ts';
import type { SourceFile } from '../../source-file.ts';
import { type Table, type TableRow, takeSample } from '../table.ts';
import { damagedWorkbook, openParts, type Part, type Parts, visit } from './parts.ts';
import { readLookups, sheetBatches } from './sheet.ts';

export interface WorkbookOptions {
  /** The most that the file, and its cell data after inflation, may take. */
  maxBytes?: number;
}

const WORKBOOK_BYTES = 400 * MEGABYTE;
const COMPOUND_FILE = Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1]);
const SEARCHED_BYTES = 64 * 1024;
const SAVE_AS_XLSX = 'Open it in a spreadsheet program and save it as .xlsx or CSV.';

/** Also true of the kinds of workbook that `openSheets` refuses by name. */
export async function isWorkbook(file: SourceFile): Promise<boolean> {
  const head = await file.slice(0, SEARCHED_BYTES);
  if (isCompoundFile(head)) return true;
  if (head.toString('latin1', 0, 4) !== 'PK\x03\x04') return false;
  // A zip names its members at both ends, so one that is torn is still recognised.
  const ends = Buffer.concat([
    head,
    await file.slice(Math.max(0, file.size - SEARCHED_BYTES), SEARCHED_BYTES),
  ]);
  return isOpenDocument(head) || /xl\/(?:workbook\.|worksheets\/|_rels\/)/i.test(ends.toString('latin1'));
}

/** The sheets that have rows, hidden ones included. Nothing is written to disk. */
export async function openSheets(
  file: SourceFile,
  { maxBytes = WORKBOOK_BYTES }: WorkbookOptions = {},
): Promise<(Table & { name: string })[]> {
  checkSize([file], maxBytes);
  await refuseOtherKinds(file);
  const parts = await openParts(file);
  if (parts.has('xl/workbook.bin')) {
    throw new UserError('unsupported-workbook', 'Binary workbooks (.xlsb) cannot be read.', SAVE_AS_XLSX);
  }
  const { sheets, strings, styles, from1904 } = await readIndex(parts, maxBytes);
  checkSize([strings, styles, ...sheets.map((sheet) => sheet.part)], maxBytes);
  const lookups = await readLookups(strings, styles, from1904);

  const tables: (Table & { name: string })[] = [];
  // A shared string is stored once, so the size of the parts does not show how much text the cells hold.
  let allText = 0;
  for (const { name, part } of sheets) {
    let counted = 0;
    const countText = (characters: number): void => {
      // A sheet is read more than once, and counts once.
      if (characters <= counted) return;
      allText += characters - counted;
      counted = characters;
      if (allText > maxBytes) throw tooLarge(maxBytes);
    };
    const batches = (): AsyncIterable<TableRow[]> => sheetBatches(part, lookups, countText);
    const sample = await takeSample(batches());
    if (sample.length > 0) tables.push({ name, origin: 'workbook', sample, batches, notices: [] });
  }
  if (tables.length === 0) {
    throw new UserError(
      'empty-file',
      'Every sheet of the workbook is empty.',
      'Check that it is the right file.',
    );
  }
  return tables;
}

async function readIndex(
  parts: Parts,
  maxBytes: number,
): Promise<{ sheets: { name: string; part: Part }[]; strings?: Part; styles?: Part; from1904: boolean }> {
  const [workbook, relations] = [parts.get('xl/workbook.xml'), parts.get('xl/_rels/workbook.xml.rels')];
  if (!workbook || !relations) throw damagedWorkbook();
  checkSize([workbook, relations], maxBytes);

  const byId = new Map<string | undefined, Part | undefined>();
  const byType = new Map<string, Part | undefined>();
  await visit(relations, {
    open(_, { Id, Type = '', Target }) {
      if (Target === undefined) return;
      const part = parts.get(posix.resolve('/xl', Target).slice(1).toLowerCase());
      byId.set(Id, part);
      byType.set(posix.basename(Type), part);
    },
  });
  const sheets: { name: string; part: Part }[] = [];
  let from1904 = false;
  await visit(workbook, {
    open(element, attributes) {
      if (element === 'workbookPr') from1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (element !== 'sheet') return;
      const part = byId.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
      if (!part) throw damagedWorkbook();
      sheets.push({ name: attributes.name ?? '', part });
    },
  });
  return { sheets, strings: byType.get('sharedStrings'), styles: byType.get('styles'), from1904 };
}

function checkSize(items: ({ size: number } | undefined)[], maxBytes: number): void {
  if (items.reduce((total, item) => total + (item?.size ?? 0), 0) > maxBytes) throw tooLarge(maxBytes);
}

function tooLarge(maxBytes: number): UserError {
  return new UserError(
    'too-large',
    `The workbook holds more than the limit of ${Math.round(maxBytes / MEGABYTE)} MB of data.`,
    'Save it as CSV, or split it into several files.',
  );
}

async function refuseOtherKinds(file: SourceFile): Promise<void> {
  const head = await file.slice(0, 256);
  if (isOpenDocument(head)) {
    throw new UserError(
      'unsupported-workbook',
      'OpenDocument spreadsheets (.ods) cannot be read.',
      SAVE_AS_XLSX,
    );
  }
  if (!isCompoundFile(head)) return;
  if ((await file.slice(0, file.size)).includes('EncryptedPackage', 0, 'utf16le')) {
    throw new UserError(
      'encrypted-workbook',
      'The workbook is protected by a password, and such workbooks cannot be read.',
      'Open it in Excel, save a copy without the password, and delete the copy after the audit.',
    );
  }
  throw new UserError(
    'unsupported-workbook',
    'This is an old Excel workbook (.xls) or another old Office file, which cannot be read.',
    SAVE_AS_XLSX,
  );
}

function isCompoundFile(head: Buffer): boolean {
  return head.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE);
}

function isOpenDocument(head: Buffer): boolean {
  return head.subarray(0, 256).includes('application/vnd.oasis.opendocument.spreadsheet');
}
