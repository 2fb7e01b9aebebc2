import { crc32 } from 'node:zlib';
import { UserError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../limits.ts';
import type { SourceFile } from '../../source-file.ts';

/** The files inside a workbook's zip, by lower-case path. */
export type Parts = Map<string, Part>;

export interface Part {
  /** After inflation. Reading stops with an error at the first byte beyond it. */
  size: number;
  bytes(): AsyncIterable<Buffer>;
}

/** Names come without their namespace prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: Record<string, string | undefined>): void;
  text?(text: string): void;
  close?(name: string): void;
}

export function damagedWorkbook(): UserError {
  return new UserError(
    'damaged-workbook',
    'The workbook is damaged or incomplete.',
    'Open it in a spreadsheet program and save it again as .xlsx or CSV, or export it again.',
  );
}

export async function openParts(file: SourceFile): Promise<Parts> {
  const { fromBufferPromise } = await import('yauzl');
  const bytes = await file.slice(0, file.size);
  const parts: Parts = new Map();
  try {
    const zip = await fromBufferPromise(bytes, { autoClose: false });
    for await (const entry of zip.eachEntry()) {
      parts.set(entry.fileName.toLowerCase(), {
        size: entry.uncompressedSize,
        async *bytes() {
          let checksum = 0;
          for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
            checksum = crc32(chunk, checksum);
            yield chunk;
          }
          if (checksum !== entry.crc32) throw damagedWorkbook();
        },
      });
    }
  } catch {
    throw damagedWorkbook();
  }
  return parts;
}

/** Yields after each stretch of the part, so that the caller can hand on what the visitor has gathered. */
export async function* visitInSteps(part: Part, visitor: XmlVisitor): AsyncIterable<void> {
  const { SAXParser } = await import('sax');
  const parser = new SAXParser(true, { strictEntities: true });
  let depth = 0;
  parser.onerror = parser.ondoctype = () => {
    throw damagedWorkbook();
  };
  parser.onopentag = ({ name, attributes }) => {
    if (++depth > LIMITS.nesting) throw damagedWorkbook();
    visitor.open?.(localName(name), attributes);
  };
  parser.onclosetag = (name) => {
    depth--;
    visitor.close?.(localName(name));
  };
  parser.ontext = parser.oncdata = (text) => visitor.text?.(text);
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of part.bytes()) {
      parser.write(decoder.decode(chunk, { stream: true }));
      yield;
    }
    parser.close();
  } catch (error) {
    throw error instanceof UserError ? error : damagedWorkbook();
  }
}

export async function visit(part: Part | undefined, visitor: XmlVisitor): Promise<void> {
  if (part) await Array.fromAsync(visitInSteps(part, visitor));
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
