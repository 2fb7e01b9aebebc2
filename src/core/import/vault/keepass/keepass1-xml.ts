import { MALFORMED } from '../../json.ts';
import { toEntry, type ItemFields } from '../entries.ts';
import { withOtherFields } from '../fields.ts';
import { lastEdit } from '../last-edit.ts';
import type { VaultEntry } from '../vault.ts';
import { hasReference } from './references.ts';
import { detached, walkXml } from './xml.ts';

const FIELDS = new Set(['uuid', 'group', 'title', 'username', 'url', 'password', 'notes', 'lastmodtime']);

/** KeePass 1 exports a flat list, with an element for each field. */
export async function readKeePass1Entries(xml: AsyncIterable<string>): Promise<VaultEntry[]> {
  const entries: VaultEntry[] = [];
  const fields = new Map<string, string | undefined>();
  let outerGroups = '';

  await walkXml(xml, {
    root: 'pwlist',
    open(name, attributes) {
      if (name === 'pwentry') fields.clear();
      else if (name === 'group') outerGroups = attributes['tree']?.replaceAll('\\', '/') ?? '';
    },
    close(name, parent, text) {
      if (parent === 'pwentry' && FIELDS.has(name)) fields.set(name, text && detached(text));
      else if (name === 'pwentry') entries.push(entryOf(fields, fields.has('group') ? outerGroups : ''));
    },
  });
  return entries;
}

function entryOf(fields: Map<string, string | undefined>, outerGroups: string): VaultEntry {
  // A reference's search text may be a password.
  const label = (name: string): string | undefined =>
    hasReference(fields.get(name) ?? '') ? undefined : fields.get(name);
  const password = fields.get('password');
  const item: ItemFields = {
    id: fields.get('uuid'),
    kind: 'login',
    title: label('title'),
    folder: [outerGroups, fields.get('group')].filter(Boolean).join('/'),
    urls: [label('url')],
    usernames: [label('username')],
    editedAt: lastEdit([fields.get('lastmodtime')]),
    passwords: fields.has('password') ? [password ?? MALFORMED] : [],
  };
  return toEntry(withOtherFields(item, () => [{ label: 'Notes', value: fields.get('notes') ?? '' }]));
}
