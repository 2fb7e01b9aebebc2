// This streams, because workbook libraries such as read-excel-file hold a whole sheet in memory.
import { posix } from 'node:path';
import { UserError } from '../../../../shared/errors.ts';
import { sum } from '../../../../shared/totals.ts';
import { LIMITS, MEGABYTE } from '../../limits.ts';
import { containerOf, OPEN_DOCUMENT, SAVE_AS_XLSX, sniff } from '../../sniff.ts';
import type { SourceFile } from '../../source-file.ts';
import { type Table, type TableRow, takeSample } from '../table.ts';
import { damagedWorkbook, openParts, type Part, type Parts, verify, visit } from './parts.ts';
import { readLookups, sheetBatches } from './sheet.ts';

export interface WorkbookOptions {
  /** The most that the file, and its cell data after inflation, may take. */
  maxBytes?: number;
}

interface Relation {
  id?: string;
  type: string;
  path: string;
  part?: Part;
}

const USUAL_MAIN_PART = '/xl/workbook.xml';
const WORKBOOK_MEMBER = /xl\/(?:workbook\.|worksheets\/|_rels\/)|_rels\/\.rels/i;
const SEARCHED_BYTES = 64 * 1024;

/** Whether a file is a workbook, even of a kind that `openSheets` refuses by name. */
export async function isWorkbook(file: SourceFile): Promise<boolean> {
  const container = await containerOf(file);
  if (container !== 'zip') return container === 'office';
  // A zip names its members at both ends, so one that is torn is still recognised.
  const starts = [0, Math.max(0, file.size - SEARCHED_BYTES)];
  const ends = Buffer.concat(await Promise.all(starts.map((start) => file.slice(start, SEARCHED_BYTES))));
  return [OPEN_DOCUMENT, WORKBOOK_MEMBER].some((sign) => sign.test(ends.toString('latin1')));
}

/** The sheets that have rows, hidden ones included. Nothing is written to disk. */
export async function openSheets(
  file: SourceFile,
  { maxBytes = LIMITS.unpackedBytes }: WorkbookOptions = {},
): Promise<Table[]> {
  checkSize([file], maxBytes);
  // This refuses .xls and .ods by name, with the code of any other workbook that cannot be read.
  await sniff(file).catch((error: unknown) => {
    throw error instanceof UserError
      ? new UserError('unsupported-workbook', error.message, error.remedy)
      : error;
  });
  const parts = await openParts(file);
  if (parts.has('xl/workbook.bin')) {
    throw new UserError('unsupported-workbook', 'Binary workbooks (.xlsb) cannot be read.', SAVE_AS_XLSX);
  }
  const { sheets, strings, styles, from1904 } = await readIndex(parts, maxBytes);
  checkSize([strings, styles, ...sheets.map((sheet) => sheet.part)], maxBytes);
  // Rows are saved as they are read, so a sheet that was altered further down must be found out first.
  for (const { part } of sheets) await verify(part);
  const lookups = await readLookups(strings, styles, from1904);

  const tables: Table[] = [];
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
  const main = (await relationsOf('/', parts, maxBytes)).find(({ type }) => type === 'officeDocument');
  const path = main?.path ?? USUAL_MAIN_PART;
  const workbook = parts.get(path.slice(1));
  if (!workbook) throw damagedWorkbook();
  checkSize([workbook], maxBytes);
  const relations = await relationsOf(path, parts, maxBytes);
  const byId = new Map(relations.map(({ id, part }) => [id, part]));
  const byType = new Map(relations.map(({ type, part }) => [type, part]));

  const sheets: { name: string; part: Part }[] = [];
  let from1904 = false;
  let root: string | undefined;
  await visit(workbook, {
    open(element, attributes) {
      if ((root ??= element) !== 'workbook') {
        throw new UserError(
          'unsupported-workbook',
          'This Office document is not a workbook.',
          'Export the data as .xlsx or CSV.',
        );
      }
      if (element === 'workbookPr') from1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (element !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      // Excel lists the macro modules of a converted .xls as sheets that refer to nothing.
      if (id === '') return;
      const part = byId.get(id);
      if (!part) throw damagedWorkbook();
      sheets.push({ name: attributes.name ?? '', part });
    },
  });
  return { sheets, strings: byType.get('sharedStrings'), styles: byType.get('styles'), from1904 };
}

/** The parts that a part refers to. Paths start at the root of the package, which is `/` and has relations too. */
async function relationsOf(source: string, parts: Parts, maxBytes: number): Promise<Relation[]> {
  const { dir, base } = posix.parse(source);
  const list = parts.get(posix.join(dir, '_rels', `${base}.rels`).slice(1));
  checkSize([list], maxBytes);
  const relations: Relation[] = [];
  await visit(list, {
    open(_, { Id: id, Type = '', Target }) {
      if (Target === undefined) return;
      const path = posix.resolve(dir, Target).toLowerCase();
      relations.push({ id, type: posix.basename(Type), path, part: parts.get(path.slice(1)) });
    },
  });
  return relations;
}

function checkSize(items: ({ size: number } | undefined)[], maxBytes: number): void {
  if (sum(items.map((item) => item?.size ?? 0)) > maxBytes) throw tooLarge(maxBytes);
}

function tooLarge(maxBytes: number): UserError {
  return new UserError(
    'too-large',
    `The workbook holds more than the limit of ${Math.round(maxBytes / MEGABYTE)} MB of data.`,
    'Save it as CSV, or split it into several files.',
  );
}
