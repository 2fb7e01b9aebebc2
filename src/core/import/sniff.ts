import { fromProblem, type Problem } from '../../shared/errors.ts';
import { pipeItIn } from './refusals.ts';
import { emptyFile, type SourceFile } from './source-file.ts';

/** What may hold another file. `office` is a compound file: an encrypted workbook, or an old one. */
export type Container = 'zip' | 'gzip' | 'pgp' | 'office';
/** `other` is what is left: delimited text if the decoder accepts it. A workbook is a `zip`. */
export type Content = 'zip' | 'kdbx' | 'json' | 'xml' | 'other';

const HEAD_BYTES = 4096;
/** A session-key packet, for a passphrase or a public key, in the old or the new format. A marker may come first. */
const PGP_PACKET = /^(?:(?:a8|ca)03504750)?(?:(?:8c|c3)..0[456]|(?:84|c1)..0[36]|(?:85..|c1[cd].)..0[36])/;
/** A comment or a code fence above JSON. The JSON reader can name that fault, where a table reader cannot. */
const JSON_PREAMBLE = /^(?:(?:\/[/*]|```|#)[^\r\n]*[\r\n]\s*)+(?=[{[]\s*["{])/;
/** The first member of an .ods file is its media type, uncompressed. */
export const OPEN_DOCUMENT = /^PK[^]{0,210}application\/vnd\.oasis\.opendocument\.spreadsheet/;
export const SAVE_AS_XLSX = 'Open it in a spreadsheet program and save it as .xlsx or CSV.';

/** A kind of file that no reader takes. */
interface Refusal extends Problem {
  /** Tested on the first bytes as lower-case hex. */
  bytes?: RegExp;
  /** Tested on the first characters, after any byte-order mark and white space. */
  text?: RegExp;
}

const REFUSALS: Refusal[] = [
  {
    text: /^-----BEGIN PGP /,
    code: 'pgp-file',
    message: 'This is a PGP key or signature, not an encrypted file.',
    remedy: 'Choose the exported file itself.',
  },
  {
    text: /^-+ Dashlane Secured Export -+/,
    code: 'dashlane-archive',
    message: 'This is a DASH file, which only Dashlane opens.',
    remedy: 'Export again from Dashlane as CSV, and choose the zip file that it writes.',
  },
  {
    text: /^%PDF-\d/,
    code: 'pdf-file',
    message: 'This is a PDF document, whose text cannot be read back exactly.',
    remedy: 'Export the data again as CSV or JSON.',
  },
  {
    // 7z, RAR, xz, bzip2, Zstandard and tar.
    bytes:
      /^(?:377abcaf271c|526172211a07|fd377a585a00|425a683.314159|28b52ffd|.{514}7573746172(?:00|202000))/,
    code: 'unsupported-archive',
    message: 'This is a kind of archive that cannot be opened here (7z, RAR, tar or similar).',
    remedy: pipeItIn('tar -xOf FILE'),
  },
  {
    bytes: /^d0cf11e0a1b11ae1/,
    code: 'old-workbook',
    message: 'This is an old Excel workbook (.xls) or another old Office file.',
    remedy: 'Save it as .xlsx, which may have a password.',
  },
  {
    text: OPEN_DOCUMENT,
    code: 'unsupported-workbook',
    message: 'OpenDocument spreadsheets (.ods) cannot be read.',
    remedy: SAVE_AS_XLSX,
  },
  {
    bytes: /^03d9a29a6[56]fb4bb5/,
    code: 'old-keepass',
    message: 'This is a KeePass 1 database (.kdb).',
    remedy: 'Import it into KeePass 2 or KeePassXC, and choose the .kdbx file that you save there.',
  },
  {
    bytes: /^50575333/,
    code: 'password-safe',
    message: 'This is a Password Safe database (.psafe3), which cannot be opened here.',
    remedy: 'In Password Safe, export it as plain text (tab separated), and choose that file.',
  },
  {
    bytes: /^53514c69746520666f726d6174203300/,
    code: 'database-file',
    message: "This is a program's own database, not an export.",
    remedy: "Use the program's export command, and choose the file that it writes.",
  },
  {
    // PNG, JPEG and GIF.
    bytes: /^(?:89504e470d0a1a0a|ffd8ff|474946383[79]61)/,
    code: 'image-file',
    message: 'This is a picture, not an export.',
    remedy: 'Choose the exported file itself.',
  },
  {
    text: /^(?:\{\\rtf|(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|table|pre)[\s>])/i,
    code: 'formatted-document',
    message: 'This is a web page or a formatted document, whose text cannot be read back exactly.',
    remedy: 'Export the data again as CSV or JSON. If it opened in a browser, save it as plain text.',
  },
];

export async function containerOf(file: SourceFile): Promise<Container | undefined> {
  const hex = (await file.slice(0, 16)).toString('hex');
  if (/^504b(?:0304|0506|0708)/.test(hex)) return 'zip';
  if (hex.startsWith('1f8b08')) return 'gzip';
  if (hex.startsWith('d0cf11e0a1b11ae1')) return 'office';
  return PGP_PACKET.test(hex) || (await isArmouredPgp(file)) ? 'pgp' : undefined;
}

export async function isArmouredPgp(file: SourceFile): Promise<boolean> {
  return leadingAscii(await file.slice(0, HEAD_BYTES)).startsWith('-----BEGIN PGP MESSAGE-');
}

/** Tells what an unpacked file is from its first bytes, whatever its name. Throws for kinds that no reader takes. */
export async function sniff(file: SourceFile): Promise<Content> {
  const head = await file.slice(0, HEAD_BYTES);
  if (head.length === 0) throw emptyFile();
  const hex = head.toString('hex', 0, 512);
  const text = leadingAscii(head);
  const refusal = REFUSALS.find((kind) => kind.bytes?.test(hex) || kind.text?.test(text));
  if (refusal) throw fromProblem(refusal);

  if ((await containerOf(file)) === 'zip') return 'zip';
  if (hex.startsWith('03d9a29a67fb4bb5')) return 'kdbx';
  if (/^(?:\{\s*(?:["'}]|\/[/*]|$)|\[\s*(?:[{["\]]|$)|\*\*\*5642bee8-)/.test(text)) return 'json';
  if (JSON_PREAMBLE.test(text)) return 'json';
  if (/^<(?:\?xml|!--|!doctype|[a-z_][\w:-]*(?:>\s*<|\s+[\w:]+=|\s*\/>|>\s*$))/i.test(text)) return 'xml';
  return 'other';
}

/** Dropping zero bytes makes the ASCII of UTF-16 and UTF-32 readable without knowing which it is. */
function leadingAscii(head: Buffer): string {
  return head
    .toString('latin1')
    .replaceAll('\0', '')
    .replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)*\s*/, '');
}
