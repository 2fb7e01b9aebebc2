import { LIMITS } from '../../limits.ts';
import { tooLarge, tooManyEntries } from '../../refusals.ts';
import type { Keystream } from './keystream.ts';
import { detached, walkXml } from './xml.ts';

export interface KeePassGroup {
  uuid: string;
  name: string;
  parent?: KeePassGroup;
}

export interface KeePassEntry {
  /** Upper-case hex, as references write it. */
  uuid: string;
  group?: KeePassGroup;
  /** By key. `undefined` is a value that could not be read. */
  fields: Map<string, string | undefined>;
  /** Times are in milliseconds, and NaN where they are not known. */
  created: number;
  modified: number;
  passwordChanged?: number;
  oldPasswords?: (string | undefined)[];
  /** Every entry has an expiry time, which counts only if it `expires`. */
  expiry?: number;
  expires?: boolean;
  /** Its owner has excluded it from password quality reports. */
  isExcluded?: boolean;
}

export interface KeePassDatabase {
  entries: KeePassEntry[];
  /** The top group's, which every copy of the database keeps. */
  rootUuid: string;
  recycleBinUuid: string;
  /** The hash of the file's header, in base64. Only KDBX 3.1 has it. */
  headerHash: string;
}

const YEAR_ONE = Date.parse('0001-01-01T00:00:00Z');
/** An entry is created when its form opens, and first modified when the form is saved. */
const FIRST_EDIT_MILLISECONDS = 60 * 60 * 1000;
/** The most groups and fields, far above any database's. It stops a flood of empty ones from filling memory. */
const MAX_PARTS = 20 * LIMITS.vaultEntries;

/** The current entries of a KeePass document. Of their history, only the change date and the passwords are kept. */
export async function readDatabase(xml: AsyncIterable<string>, stream?: Keystream): Promise<KeePassDatabase> {
  const database: KeePassDatabase = { entries: [], rootUuid: '', recycleBinUuid: '', headerHash: '' };
  let group: KeePassGroup | undefined;
  /** The entry being read, then the old version within it. */
  const open: KeePassEntry[] = [];
  let history: KeePassEntry[] = [];
  let key: string | undefined;
  let value: string | undefined;
  let parts = 0;

  function closeEntry(): void {
    const entry = open.pop();
    if (!entry) return;
    if (open.length > 0) {
      if (history.push(entry) > LIMITS.vaultEntries) throw tooManyEntries();
      return;
    }
    entry.passwordChanged = passwordChanged(entry, history);
    const old = new Set(history.map(({ fields }) => fields.get('Password')));
    old.delete(entry.fields.get('Password'));
    if ((parts += old.size) > MAX_PARTS) throw tooLarge();
    if (old.size > 0) entry.oldPasswords = [...old];
    history = [];
    if (database.entries.push(entry) > LIMITS.vaultEntries) throw tooManyEntries();
  }

  function closeField(entry: KeePassEntry): void {
    if (value === '') return;
    if (open.length === 1 && ++parts > MAX_PARTS) throw tooLarge();
    // A value without a readable name may be the password, as may either of two under one name.
    if (key) entry.fields.set(key, entry.fields.has(key) ? undefined : value && detached(value));
    else if (!entry.fields.has('Password')) entry.fields.set('Password', undefined);
  }

  await walkXml(
    xml,
    {
      root: 'KeePassFile',
      open(name) {
        if (name === 'String' || name === 'Item') key = value = '';
        else if (name === 'Entry')
          open.push({ uuid: '', group, fields: new Map(), created: NaN, modified: NaN });
        else if (name === 'Group') {
          if (++parts > MAX_PARTS) throw tooLarge();
          group = { uuid: '', name: '', parent: group };
        }
      },
      close(name, parent, text) {
        const entry = open.at(-1);
        if (name === 'Entry') closeEntry();
        else if (name === 'Group') {
          if (group && !group.parent) database.rootUuid = group.uuid;
          group = group?.parent;
        } else if (parent === 'String' || parent === 'Item') {
          if (name === 'Key') key = text && detached(text.trim());
          else if (name === 'Value') value = text;
        } else if (entry) {
          if (name === 'String') closeField(entry);
          else if (name === 'UUID' && parent === 'Entry') entry.uuid = uuidHex(text);
          else if (name === 'CreationTime' && parent === 'Times') entry.created = parseTime(text);
          else if (name === 'LastModificationTime' && parent === 'Times') entry.modified = parseTime(text);
          else if (name === 'ExpiryTime' && parent === 'Times') entry.expiry = parseTime(text);
          else if (name === 'Expires' && parent === 'Times') entry.expires = isTrue(text);
          else if (name === 'QualityCheck') entry.isExcluded ||= /^false$/i.test(text?.trim() ?? '');
          // KeePassXC's mark, from before the format had one.
          else if (name === 'Item' && key === 'KnownBad') entry.isExcluded ||= isTrue(value);
        } else if (group && parent === 'Group') {
          if (name === 'UUID') group.uuid = uuidHex(text);
          else if (name === 'Name') group.name = detached(text ?? '');
        } else if (name === 'RecycleBinUUID') database.recycleBinUuid = uuidHex(text);
        else if (name === 'HeaderHash') database.headerHash = text?.trim() ?? '';
      },
    },
    stream,
  );
  return database;
}

/**
 * The earliest version in the final run that has today's password. That is only a change of password if the
 * version before it has another, or if it is the entry's first: history may be trimmed or turned off.
 */
function passwordChanged(entry: KeePassEntry, history: KeePassEntry[]): number | undefined {
  let earliest = entry.modified;
  for (const version of history.sort((a, b) => a.modified - b.modified).reverse()) {
    if (version.fields.get('Password') !== entry.fields.get('Password')) return earliest;
    earliest = version.modified;
  }
  return earliest - entry.created <= FIRST_EDIT_MILLISECONDS ? Math.min(earliest, entry.created) : undefined;
}

function isTrue(text = ''): boolean {
  return text.trim().toLowerCase() === 'true';
}

/** ISO 8601 or, from KDBX 4, seconds since the year 1 in base64. */
function parseTime(text = ''): number {
  if (text.includes('-')) return Date.parse(text.trim());
  const bytes = Buffer.from(text, 'base64');
  return bytes.length === 8 ? YEAR_ONE + Number(bytes.readBigInt64LE()) * 1000 : Number.NaN;
}

/** A UUID in hex, or blank for the all-zero one, which means "none". */
function uuidHex(base64 = ''): string {
  const bytes = Buffer.from(base64, 'base64');
  return bytes.some(Boolean) ? bytes.toString('hex').toUpperCase() : '';
}
