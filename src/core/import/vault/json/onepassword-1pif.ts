import { MALFORMED, parseEach } from '../../json.ts';
import { LIMITS } from '../../limits.ts';
import { stateOf } from '../entries.ts';
import { folderPath, folderTree, idsInTree, type FolderTree } from '../folders.ts';
import { tooManyEntries } from '../../refusals.ts';
import type { JsonFormat } from './format.ts';
import { onePasswordDetails } from './onepassword-item.ts';
import { at, each, flag, isRecord, list, startsWithAny, text } from './values.ts';

const SEPARATOR = '***5642bee8-a5ff-11dc-8314-0800200c9a66***';

/** The records of a 1PIF file, which is JSON objects between separator lines. Nothing for other files. */
export function splitPif(bytes: Buffer): Iterable<unknown> | undefined {
  const pieces: Buffer[] = [];
  let start = 0;
  for (let found = bytes.indexOf(SEPARATOR); found >= 0; found = bytes.indexOf(SEPARATOR, found + 1)) {
    // Inside a note it cannot start a line, because JSON escapes line breaks.
    if (found > 0 && !/[\r\n][ \t]*$/.test(bytes.toString('latin1', Math.max(0, found - 16), found)))
      continue;
    if (pieces.push(bytes.subarray(start, found)) > LIMITS.vaultEntries) throw tooManyEntries();
    start = found + SEPARATOR.length;
  }
  if (pieces.length === 0) return undefined;
  return parseEach([...pieces, bytes.subarray(start)]);
}

export const onePasswordPif: JsonFormat = {
  id: '1password-1pif',
  name: '1Password 1PIF',

  recognises: (document) =>
    startsWithAny(
      each(document),
      (record) =>
        /^\w+\.\w/.test(text(record, 'typeName')) ||
        (isRecord(at(record, 'overview')) && text(record, 'category') !== ''),
    ),

  *items(document) {
    // A folder may come after its items.
    const folders = foldersOf(document);
    for (const record of each(document)) {
      if (isFolder(record)) continue;
      // 1Password for Windows wrote `overview` and `details`. A record still encrypted has neither.
      const contents =
        at(record, 'secureContents') ??
        at(record, 'details') ??
        (text(record, 'encrypted') ? MALFORMED : undefined);
      const details = onePasswordDetails(text(record, 'typeName') || text(record, 'category'), contents);
      yield {
        source: record,
        ...details,
        id: text(record, 'uuid'),
        state: stateOf(flag(record, 'trashed'), false),
        title: text(record, 'title') || text(record, 'overview', 'title'),
        folder: folderPath(text(record, 'folderUuid'), folders),
        urls: [
          at(record, 'location'),
          at(record, 'overview', 'url'),
          ...list(contents, 'URLs').map((link) => at(link, 'url')),
          ...list(record, 'overview', 'URLs').map((link) => at(link, 'u')),
          ...(details.urls ?? []),
        ],
      };
    }
  },

  folderIds: (document) => idsInTree(foldersOf(document)),
};

function foldersOf(document: unknown): FolderTree {
  return folderTree(Iterator.from(each(document)).filter(isFolder), {
    id: 'uuid',
    name: 'title',
    parent: 'folderUuid',
  });
}

function isFolder(record: unknown): boolean {
  return text(record, 'typeName').startsWith('system.folder.');
}
