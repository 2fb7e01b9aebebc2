import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseHtml } from 'parse5';
import readWorkbook from 'read-excel-file/node';
import { openPromise } from 'yauzl';
import type { ReportFormat } from '../../../shared/reports.ts';

export function poppler(program: string, ...args: string[]): string {
  return execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** In the order of drawing, with each page on one line. */
export function pdfPages(path: string): string[] {
  const pages = poppler('pdftotext', '-raw', path, '-').split('\f').slice(0, -1);
  return pages.map((page) => page.replace(/\s+/g, ' '));
}

export function csvRows(path: string, delimiter = ','): Record<string, string>[] {
  return parseCsv(readFileSync(path), { bom: true, columns: true, delimiter });
}

export function readJson(path: string) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

export interface HtmlNode {
  nodeName: string;
  value?: string;
  attrs?: { name: string; value: string }[];
  childNodes?: HtmlNode[];
}

export function htmlNodes(html: string): HtmlNode[] {
  const descend = (node: HtmlNode): HtmlNode[] => [node, ...(node.childNodes ?? []).flatMap(descend)];
  return descend(parseHtml(html) as HtmlNode);
}

export function htmlText(html: string): string {
  return htmlNodes(html)
    .filter(({ nodeName }) => nodeName !== 'style')
    .flatMap(({ childNodes = [] }) => childNodes.flatMap(({ value }) => value ?? []))
    .join(' ');
}

export async function sheets(path: string) {
  return Object.fromEntries((await readWorkbook(path)).map(({ sheet, data }) => [sheet, data]));
}

export async function zipMembers(path: string): Promise<Map<string, Buffer>> {
  const zip = await openPromise(path, { autoClose: false });
  const members = new Map<string, Buffer>();
  for await (const entry of zip.eachEntry())
    members.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  zip.close();
  return members;
}

/** All that a reader can get out of a report, its metadata included. */
export async function everythingIn(path: string, format: ReportFormat): Promise<string> {
  const raw = readFileSync(path, 'utf8');
  if (format === 'html') return `${htmlText(raw)} ${raw}`;
  if (format === 'csv' || format === 'json') return raw;
  if (format === 'pdf') return pdfContents(readFileSync(path));
  const members = [...(await zipMembers(path))];
  const parts = members.map(([name, bytes]) =>
    name.endsWith('.pdf') ? pdfContents(bytes) : bytes.toString(),
  );
  return [...parts, format === 'xlsx' ? JSON.stringify(await sheets(path)) : ''].join(' ');
}

function pdfContents(input: Buffer): string {
  const read = (program: string, ...args: string[]) =>
    execFileSync(program, args, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const text = read('pdftotext', '-raw', '-', '-');
  // Joined both ways, so that a word broken over two lines is found too.
  return [
    text.replaceAll('\n', ' '),
    text.replaceAll('\n', ''),
    read('pdfinfo', '-'),
    // The charts' descriptions for screen readers, which poppler does not print. They may be in UTF-16.
    ...(input
      .toString('latin1')
      .replaceAll('\0', '')
      .match(/^\/Alt \(.*/gm) ?? []),
  ].join(' ');
}

export function hasVeraPdf() {
  return spawnSync('verapdf', ['--version']).status === 0;
}

/** veraPDF's words, for each of PDF/UA-1 and PDF/A-2b that it does not pass every file as. */
export function veraPdfFaults(paths: string[]) {
  return ['ua1', '2b'].flatMap((flavour) => {
    const { stdout } = spawnSync('verapdf', ['-f', flavour, '--format', 'text', '-v', ...paths], {
      encoding: 'utf8',
    });
    return paths.every((path) => stdout.includes(`PASS ${path} ${flavour}`)) ? [] : [stdout];
  });
}

/** The manual's openssl check is a shell script, and Windows has a shell for it only with Git. */
export function hasShell(): boolean {
  return process.platform !== 'win32' || spawnSync('sh', ['-c', 'true']).status === 0;
}
