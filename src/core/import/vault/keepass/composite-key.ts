import { UserError } from '../../../../shared/errors.ts';
import { sha256 } from '../key-derivation.ts';
import type { VaultOptions } from '../vault.ts';

/** A key file in XML is a few hundred bytes; anything much larger is some other file used as a key. */
const MAX_XML_BYTES = 16 * 1024;

/**
 * The keys to try, in order. KeePass tells an empty password from none, but a person who leaves the password
 * blank may mean either.
 */
export function compositeKeys({ password, keyFile }: VaultOptions): Buffer[] {
  const passwordKey = sha256(password ?? '');
  if (!keyFile) return password ? [sha256(passwordKey)] : [sha256(passwordKey), sha256()];
  const fileKey = keyFromFile(keyFile);
  return password ? [sha256(passwordKey, fileKey)] : [sha256(fileKey), sha256(passwordKey, fileKey)];
}

function keyFromFile(file: Buffer): Buffer {
  if (file.length === 32) return file;
  if (file.length > MAX_XML_BYTES) return sha256(file);
  const text = file.toString(file[0] === 0xff && file[1] === 0xfe ? 'utf16le' : 'latin1');
  if (/^[\da-f]{64}$/i.test(text)) return Buffer.from(text, 'hex');
  return keyFromXml(text) ?? sha256(file);
}

function keyFromXml(xml: string): Buffer | undefined {
  const [, attributes = '', data] = /<Data\b([^<>]*)>([^<]*)<\/Data>/.exec(xml) ?? [];
  if (data === undefined || !xml.includes('<KeyFile')) return undefined;
  if (!/<Version>\s*2\./.test(xml)) return Buffer.from(data, 'base64');

  const key = Buffer.from(data.replace(/\s/g, ''), 'hex');
  const check = /Hash=["']([\da-f]+)/i.exec(attributes)?.[1]?.toLowerCase() ?? '';
  if (!sha256(key).toString('hex').startsWith(check)) {
    throw new UserError(
      'wrong-password',
      'The key file is damaged: its key does not match its own checksum.',
      'Use another copy of the key file.',
    );
  }
  return key;
}
