import { parser as saxParser } from 'sax';
import { UserError } from '../../../../shared/errors.ts';
import { isPastFieldLimit, LIMITS } from '../../limits.ts';
import { fieldTooLong, nestedTooDeeply, unknownFormat } from '../../refusals.ts';
import type { Keystream } from './keystream.ts';

export interface XmlVisitor {
  root: string;
  open(name: string, attributes: Record<string, string | undefined>): void;
  /** `text` is `undefined` when the element's text could not be read. */
  close(name: string, parent: string, text: string | undefined): void;
}

/** Faults within one text, which spoil that text and nothing else. */
const TEXT_FAULT = /^Invalid character (?:entity|in entity name)/;
/** A re-saved file may have a blank line before its declaration. */
const HARMLESS_FAULT = /XML declaration/;
const PICTURES_AND_ATTACHMENTS = new Set([
  'Binaries/Binary',
  'Binary/Value',
  'Icon/Data',
  'pwentry/attachment',
]);
const VALUES = new Set(['Value', 'password']);
const BASE64 = /^[A-Za-z\d+/\s]*={0,2}$/;
/** The longest text of an element. It has room for a full field in base64, so that only the decoded length decides. */
const MAX_TEXT = 2 * LIMITS.fieldBytes;

/** Streams the elements of a KeePass document to `visitor`, decrypting protected values with `stream`. */
export async function walkXml(
  xml: AsyncIterable<string>,
  visitor: XmlVisitor,
  stream?: Keystream,
): Promise<void> {
  const parser = saxParser(true, { strictEntities: true });
  const path: string[] = [];
  let text = '';
  let [isProtected, isSkipped, isSpoiled, isComplete] = [false, false, false, false];
  let skippedDigits = 0;
  const tooLong = (): UserError => fieldTooLong(`near line ${parser.line + 1} of the XML`);

  parser.ondoctype = () => {
    throw doctypeRefused();
  };
  parser.onerror = ({ message }) => {
    if (/doctype/i.test(message)) throw doctypeRefused();
    if (TEXT_FAULT.test(message)) isSpoiled = true;
    else if (!HARMLESS_FAULT.test(message)) throw damagedXml(parser.line + 1);
    parser.resume();
  };
  parser.onopentag = ({ name, attributes }) => {
    const parent = path.at(-1) ?? '';
    if (parent === '' && name !== visitor.root) throw unknownFormat('XML');
    // Markup inside a value would cut the value short.
    if (VALUES.has(parent) || isComplete) throw damagedXml(parser.line + 1);
    if (path.push(name) > LIMITS.nesting) throw nestedTooDeeply();
    text = '';
    skippedDigits = 0;
    isSpoiled = false;
    isProtected = attributes['Protected']?.toLowerCase() === 'true';
    isSkipped = PICTURES_AND_ATTACHMENTS.has(`${parent}/${name}`);
    visitor.open(name, attributes);
  };
  parser.ontext = parser.oncdata = (more) => {
    if (isSkipped) skippedDigits += isProtected ? more.replace(/[\s=]/g, '').length : 0;
    else if ((text += more).length > MAX_TEXT) throw tooLong();
  };
  parser.onclosetag = (name) => {
    path.pop();
    let value: string | undefined = text;
    // Every protected value uses up the stream, in document order, whether it is wanted or not.
    if (isProtected && isSkipped) stream?.skip(Math.floor((skippedDigits * 3) / 4));
    else if (isProtected && text !== '') value = reveal(text, stream);
    if (value && isPastFieldLimit(value)) throw tooLong();
    visitor.close(name, path.at(-1) ?? '', isSpoiled ? undefined : value);
    text = '';
    isProtected = isSkipped = isSpoiled = false;
    isComplete = path.length === 0;
  };

  for await (const chunk of xml) parser.write(chunk);
  if (!isComplete) throw damagedXml(parser.line + 1);
  parser.close();
}

/** Outside a database there is no stream. Some tools write plain text there and leave the mark on it. */
function reveal(text: string, stream: Keystream | undefined): string | undefined {
  if (stream) return stream.apply(Buffer.from(text, 'base64')).toString();
  const mayBeCiphertext = BASE64.test(text.trim()) && text.replace(/\s/g, '').length % 4 === 0;
  return mayBeCiphertext ? undefined : text;
}

/** A copy, because V8 keeps a whole chunk of the document alive for as long as any slice of it. */
export function detached(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}

function doctypeRefused(): UserError {
  return new UserError(
    'xml-doctype',
    'The XML file has a DOCTYPE declaration, which could change its text, so it is not read.',
    'Export it again from KeePass or KeePassXC, or choose the KDBX database itself.',
  );
}

function damagedXml(line: number): UserError {
  return new UserError(
    'damaged-xml',
    `The XML is not valid near line ${line}: it was cut short or changed after the export.`,
    'Export it again, or choose the KDBX database itself.',
  );
}
