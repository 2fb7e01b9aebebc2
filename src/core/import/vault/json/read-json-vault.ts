import { parseJson } from '../../json.ts';
import type { SourceFile } from '../../source-file.ts';
import { decodeText } from '../../text/decode.ts';
import { collectEntries, toEntry } from '../entries.ts';
import { unknownFormat } from '../refusals.ts';
import type { Vault } from '../vault.ts';
import { JSON_FORMATS } from './formats.ts';

export async function readJsonVault(file: SourceFile): Promise<Vault> {
  const { text, notices } = await decodeText(file);
  const document = parseJson(Buffer.from(text));
  const format = JSON_FORMATS.find((candidate) => candidate.recognises(document));
  if (!format) throw unknownFormat('JSON');
  return {
    formatId: format.id,
    formatName: format.name,
    encrypted: false,
    entries: collectEntries(Iterator.from(format.items(document)).map(toEntry)),
    notices: [...notices, ...(format.notices?.(document) ?? [])],
  };
}
