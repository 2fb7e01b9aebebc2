import type { SourceFile } from '../../source-file.ts';
import { detectEncoding, textChunks } from '../../text/decode.ts';
import type { Vault } from '../vault.ts';
import { readDatabase } from './database.ts';
import { keePassEntries } from './keepass-entries.ts';
import { checkSize } from './size-check.ts';

export async function readKeePassXml(file: SourceFile): Promise<Vault> {
  const encoding = await detectEncoding(file);
  await checkSize(textChunks(file, encoding));
  return {
    formatId: 'keepass-xml',
    formatName: 'KeePass XML',
    encrypted: false,
    entries: keePassEntries(await readDatabase(textChunks(file, encoding))),
    notices: encoding.notices,
  };
}
