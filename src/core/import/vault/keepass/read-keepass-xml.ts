import type { SourceFile } from '../../source-file.ts';
import { detectEncoding, textChunks } from '../../text/decode.ts';
import type { Vault } from '../vault.ts';
import { readDatabase } from './database.ts';
import { keePassEntries } from './keepass-entries.ts';
import { readKeePass1Entries } from './keepass1-xml.ts';
import { checkSize } from './size-check.ts';

export async function readKeePassXml(file: SourceFile): Promise<Vault> {
  const encoding = await detectEncoding(file);
  await checkSize(textChunks(file, encoding));
  const xml = textChunks(file, encoding);
  const common = { encrypted: false, notices: encoding.notices };
  if (await isKeePass1(textChunks(file, encoding))) {
    return {
      ...common,
      formatId: 'keepass1-xml',
      formatName: 'KeePass 1 XML',
      entries: await readKeePass1Entries(xml),
    };
  }
  const database = await readDatabase(xml);
  return {
    ...common,
    formatId: 'keepass-xml',
    formatName: 'KeePass XML',
    identity: database.rootUuid || undefined,
    isIdentityShared: true,
    entries: keePassEntries(database),
  };
}

async function isKeePass1(xml: AsyncIterable<string>): Promise<boolean> {
  for await (const chunk of xml) {
    const root = /<(\w+)/.exec(chunk)?.[1];
    if (root) return root === 'pwlist';
  }
  return false;
}
