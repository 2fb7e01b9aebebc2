import type { UserError } from '../../../../shared/errors.ts';
import type { Notice } from '../../../../shared/notice.ts';
import { damagedJson, MALFORMED, parseJson } from '../../json.ts';
import { LIMITS } from '../../limits.ts';
import type { SourceFile } from '../../source-file.ts';
import { readUtf8 } from '../../text/decode.ts';
import { collectEntries, toEntry } from '../entries.ts';
import { withOtherFields } from '../fields.ts';
import { withFolderIds } from '../folders.ts';
import { lastEditOfItem } from '../last-edit.ts';
import { tooLarge, unknownFormat } from '../../refusals.ts';
import type { Vault, VaultOptions } from '../vault.ts';
import { decryptBitwarden, isEncryptedBitwarden } from './bitwarden-encrypted.ts';
import { JSON_FORMATS } from './formats.ts';
import { jsonFields } from './json-fields.ts';
import { splitPif } from './onepassword-1pif.ts';
import { at, isList, startsWithAny } from './values.ts';

export async function readJsonVault(file: SourceFile, options: VaultOptions): Promise<Vault> {
  if (file.size > LIMITS.vaultBytes) throw tooLarge();
  const { bytes, notices } = await readUtf8(file);
  const document = splitPif(bytes) ?? parseJson(bytes);
  if (!isEncryptedBitwarden(document)) return readDocument(document, notices);

  const vault = readDocument(parseJson(await decryptBitwarden(document, options.password)), []);
  return {
    ...vault,
    formatId: 'bitwarden-encrypted-json',
    formatName: 'Bitwarden password-protected JSON',
    encrypted: true,
  };
}

/** Whether it is a known product's export, encrypted or not. No entry is read. */
export async function isJsonVault(file: SourceFile): Promise<boolean> {
  if (file.size > LIMITS.vaultBytes) return false;
  const { bytes } = await readUtf8(file);
  const document = splitPif(bytes) ?? parseJson(bytes);
  return isEncryptedBitwarden(document) || JSON_FORMATS.some((format) => format.recognises(document));
}

function readDocument(document: unknown, notices: Notice[]): Vault {
  const format = JSON_FORMATS.find((candidate) => candidate.recognises(document));
  if (!format) throw refusalOf(document);
  const items = Iterator.from(format.items(document));
  const entries = collectEntries(
    items.map((item) => {
      item.editedAt = lastEditOfItem((key) => at(item.source, key));
      return toEntry(withOtherFields(item, () => jsonFields(item.source)));
    }),
  );
  return {
    formatId: format.id,
    formatName: format.name,
    encrypted: false,
    identity: format.identity?.(document) || undefined,
    entries: withFolderIds(entries, format.folderIds?.(document) ?? []),
    notices: [...notices, ...(format.notices?.(document) ?? [])],
  };
}

function refusalOf(document: unknown): UserError {
  if (hasBrokenItem(document)) return damagedJson('has an item that is not valid');
  const isExport = (member: unknown): boolean => JSON_FORMATS.some((format) => format.recognises(member));
  return isList(document) && startsWithAny(document, isExport)
    ? damagedJson('holds several exports, one after another')
    : unknownFormat('JSON');
}

/** Some formats are known only by their items, so a broken one can hide the format. */
function hasBrokenItem(document: unknown): boolean {
  return [document, at(document, 'items'), at(document, 'records')].some(
    (items) => isList(items) && startsWithAny(items, (item) => item === MALFORMED),
  );
}
