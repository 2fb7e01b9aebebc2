import type { Notice } from '../../../../shared/notice.ts';
import type { ItemFields } from '../entries.ts';
import type { FolderId } from '../folders.ts';

export interface JsonItem extends ItemFields {
  /** The item as the file has it. */
  source: unknown;
}

export interface JsonFormat {
  id: string;
  name: string;
  recognises(document: unknown): boolean;
  /** One for every item, however malformed. */
  items(document: unknown): Iterable<JsonItem>;
  /** Each folder that has an ID, under the path that `items` gives it. */
  folderIds?(document: unknown): Iterable<FolderId>;
  /** See `Vault.identity`. Blank where the file has none. */
  identity?(document: unknown): string;
  /** What the file is known to leave out. */
  notices?(document: unknown): Notice[];
}
