import { UserError } from '../../../../shared/errors.ts';
import type { ZipMember } from '../../containers/zip.ts';
import { LIMITS } from '../../limits.ts';
import { sourceFromBytes, type SourceFile } from '../../source-file.ts';

/** The files inside a workbook's zip, by lower-case path. */
export type Parts = Map<string, Part>;

export type Part = Pick<ZipMember, 'size' | 'chunks'>;

/** Names come without their namespace prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: Record<string, string | undefined>): void;
  text?(text: string): void;
  close?(name: string): void;
}

export function damagedWorkbook(): UserError {
  return new UserError(
    'damaged-workbook',
    'The workbook is damaged, altered or incomplete.',
    'Open it in a spreadsheet program and save it again as .xlsx or CSV, or export it again.',
  );
}

export async function openParts(file: SourceFile): Promise<Parts> {
  const { listZip } = await import('../../containers/zip.ts');
  // In memory, since the user may delete the file while its sheets are still to be read.
  const members = await listZip(sourceFromBytes(file.name, await file.slice(0, file.size))).catch(() => {
    throw damagedWorkbook();
  });
  return new Map(members.map((member) => [member.path.toLowerCase(), member]));
}

/** Reads a part to its end, where its checksum is tested. */
export async function verify(part: Part): Promise<void> {
  try {
    for await (const _ of part.chunks());
  } catch {
    throw damagedWorkbook();
  }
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
    for await (const chunk of part.chunks()) {
      parser.write(decoder.decode(chunk, { stream: true }));
      yield;
    }
    parser.close();
  } catch (error) {
    throw error instanceof UserError && error.code !== 'damaged-archive' ? error : damagedWorkbook();
  }
}

export async function visit(part: Part | undefined, visitor: XmlVisitor): Promise<void> {
  if (part) await Array.fromAsync(visitInSteps(part, visitor));
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
