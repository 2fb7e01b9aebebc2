import { UserError } from '../../../shared/errors.ts';
import type { Notice } from '../../../shared/notice.ts';
import { unpack } from '../containers/unpack.ts';
import { LIMITS } from '../limits.ts';
import { sniff } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { garblingNotices, originalsOf } from '../text/garbled.ts';
import { namesPassword } from '../vocabulary.ts';
import { collectEntries } from './entries.ts';
import { vaultEntry, type Vault, type VaultOptions } from './vault.ts';

const UNCLEAR_MEMBER: Notice = {
  code: 'archive-member-unclear',
  text: 'A table in the zip file has columns that were not recognised, and is listed as one unreadable entry. Audit it separately, and choose its columns.',
};

type Part = Pick<Vault, 'entries' | 'notices'>;

/** Reads any supported export, recognised by its content. */
export async function openVault(file: SourceFile, options: VaultOptions): Promise<Vault> {
  if (file.live) return (await import('../programs/live-vault.ts')).readLiveVault(file, file.live);
  const { files, format, encrypted, notices } = await unpack(file, {
    password: options.password,
    maxBytes: LIMITS.vaultBytes,
    holdsPasswords,
  });
  const vault = format ? await readParts(files, format) : await read(files[0], options);
  if (vault.entries.length > 0)
    return { ...vault, encrypted: encrypted || vault.encrypted, notices: [...vault.notices, ...notices] };
  throw new UserError(
    'no-entries',
    `The file is in the format "${vault.formatName}", but has no entries.`,
    'Check that the right vault or account was exported, and export it again.',
  );
}

/** A table whose first line names a password column, or a file that is or may be a password manager's own. */
export function holdsPasswords(path: string, head: string): boolean {
  if (/\.(?:kdbx|1pux|1pif|pgp|gpg)$/i.test(path)) return true;
  if (/\.(?:jsonl?|ndjson|xml)$/i.test(path)) return /password|"encrypted"|<KeePassFile/i.test(head);
  const [header = ''] = head.trimStart().split(/[\r\n]/, 1);
  return /\.[ct]sv$/i.test(path) && header.split(/[,;\t|]/).some((name) => namesPassword(name) === 'sure');
}

async function read(file: SourceFile, options: VaultOptions): Promise<Vault> {
  const vault = await readByContent(file, options);
  // What was encrypted cannot have been garbled on its way here.
  if (vault.encrypted) return vault;
  const passwords = vault.entries.flatMap((entry) => entry.passwords);
  for (const { readings } of passwords) {
    for (const original of originalsOf(readings[0]))
      if (!readings.includes(original)) readings.push(original);
  }
  const addresses = vault.entries.flatMap(({ usernames }) => usernames.filter((name) => name.includes('@')));
  const texts = passwords.map(({ readings }) => readings[0]).concat(addresses);
  return { ...vault, notices: [...vault.notices, ...(await garblingNotices(file, texts))] };
}

/** Each reader is loaded only when a file needs it, which keeps the start quick. */
async function readByContent(file: SourceFile, options: VaultOptions): Promise<Vault> {
  switch (await sniff(file)) {
    case 'json':
      return (await import('./json/read-json-vault.ts')).readJsonVault(file, options);
    case 'xml':
      return (await import('./keepass/read-keepass-xml.ts')).readKeePassXml(file);
    case 'kdbx':
      return (await import('./keepass/read-kdbx.ts')).readKdbx(file, options);
    case 'zip':
    case 'other':
      return (await import('./tables/read-vault-table.ts')).readVaultTable(file, options);
  }
}

/** The members of a zip that make one export together. */
async function readParts(
  files: SourceFile[],
  format: Pick<Vault, 'formatId' | 'formatName'>,
): Promise<Vault> {
  const parts = await Array.fromAsync(files, readPart);
  // What one member leaves out, such as cards, is in another.
  const notices = parts.flatMap((part) => part.notices).filter(({ code }) => code !== 'export-incomplete');
  return {
    ...format,
    encrypted: false,
    entries: collectEntries(parts.flatMap((part) => part.entries)),
    notices: notices.filter((notice) => notice === notices.find(({ code }) => code === notice.code)),
  };
}

/** One member that is empty or strange does not keep the others from being audited. */
async function readPart(source: SourceFile): Promise<Part> {
  try {
    const { entries, notices } = await read(source, {});
    // An entry's line is in its member, which is therefore named as a sheet would be.
    return { entries: entries.map((entry) => ({ ...entry, sheet: source.name })), notices };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (error.code === 'empty-file') return { entries: [], notices: [] };
    if (error.code !== 'columns-unclear') throw error;
    return {
      entries: [vaultEntry({ title: source.name, problem: 'unreadable' })],
      notices: [UNCLEAR_MEMBER],
    };
  }
}
