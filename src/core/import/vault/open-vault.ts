import { UserError } from '../../../shared/errors.ts';
import type { Notice } from '../../../shared/notice.ts';
import { LIMITS } from '../limits.ts';
import { sniff } from '../sniff.ts';
import { sourceFromBytes, type SourceFile } from '../source-file.ts';
import { planArchive } from './archive.ts';
import { collectEntries } from './entries.ts';
import { gunzip } from './gunzip.ts';
import { damagedArchive, tooLarge } from './refusals.ts';
import { vaultEntry, type Vault, type VaultOptions } from './vault.ts';

/** A 1PUX file is a zip, which a person may zip again and a download may gzip. */
const MAX_WRAPPERS = 3;
const WORKBOOK_MEMBER = /^(?:xl\/|mimetype$)/i;

const UNCLEAR_MEMBER: Notice = {
  code: 'archive-member-unclear',
  text: 'A table in the zip file has columns that were not recognised, and is listed as one unreadable entry. Unpack it and audit it separately.',
};

type Part = Pick<Vault, 'entries' | 'notices'>;

/** Reads any supported export, recognised by its content. */
export async function openVault(file: SourceFile, options: VaultOptions): Promise<Vault> {
  const vault = await read(file, options, 0);
  if (vault.entries.length > 0) return vault;
  throw new UserError(
    'no-entries',
    `The file is in the format "${vault.formatName}", but has no entries.`,
    'Check that the right vault or account was exported, and export it again.',
  );
}

/** Each reader is loaded only when a file needs it, which keeps the start quick. */
async function read(file: SourceFile, options: VaultOptions, wrappers: number): Promise<Vault> {
  const container = await sniff(file);
  if ((container === 'zip' || container === 'gzip') && wrappers === MAX_WRAPPERS) {
    throw new UserError(
      'too-deep',
      `The file is more than ${MAX_WRAPPERS} archives, one inside another.`,
      'Unpack it and choose the file inside.',
    );
  }
  switch (container) {
    case 'json':
      return (await import('./json/read-json-vault.ts')).readJsonVault(file, options);
    case 'xml':
      return (await import('./keepass/read-keepass-xml.ts')).readKeePassXml(file);
    case 'kdbx':
      return (await import('./keepass/read-kdbx.ts')).readKdbx(file, options);
    case 'gzip':
      return read(await inflate(file), options, wrappers + 1);
    case 'zip':
      return readZip(file, options, wrappers + 1);
    case 'other':
      return readTable(file, options);
  }
}

async function readTable(file: SourceFile, options: VaultOptions): Promise<Vault> {
  return (await import('./tables/read-vault-table.ts')).readVaultTable(file, options);
}

async function inflate(file: SourceFile): Promise<SourceFile> {
  // Measured first, because the size that a gzip file states cannot be trusted.
  let size = 0;
  for await (const chunk of gunzip(file.chunks(), damagedArchive)) {
    if ((size += chunk.length) > LIMITS.vaultBytes) throw tooLarge();
  }
  const bytes = Buffer.alloc(size);
  let filled = 0;
  for await (const chunk of gunzip(file.chunks(), damagedArchive)) filled += chunk.copy(bytes, filled);
  return sourceFromBytes(file.name.replace(/\.gz$/i, ''), bytes);
}

async function readZip(file: SourceFile, options: VaultOptions, wrappers: number): Promise<Vault> {
  const listed = await (await import('../zip.ts')).listZip(file);
  if (listed.some(({ path }) => WORKBOOK_MEMBER.test(path))) return readTable(file, options);

  const { members, format, notices } = await planArchive(listed);
  if (members.reduce((total, { size }) => total + size, 0) > LIMITS.vaultBytes) throw tooLarge();

  let vault: Vault = { formatId: '', formatName: '', encrypted: false, entries: [], notices: [] };
  for (const member of members) {
    const source = sourceFromBytes(member.path.replace(/^.*\//, ''), await member.read());
    if (!format) vault = await read(source, options, wrappers);
    else vault = joined({ ...vault, ...format }, await readPart(source, wrappers));
  }
  return { ...vault, notices: [...vault.notices, ...notices] };
}

/** One member that is empty or strange does not keep the others from being audited. */
async function readPart(source: SourceFile, wrappers: number): Promise<Part> {
  try {
    return await read(source, {}, wrappers);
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

function joined(vault: Vault, part: Part): Vault {
  // What one member leaves out, such as cards, is in another.
  const notices = part.notices.filter(
    ({ code }) => code !== 'export-incomplete' && !vault.notices.some((known) => known.code === code),
  );
  return {
    ...vault,
    entries: collectEntries(vault.entries.concat(part.entries)),
    notices: [...vault.notices, ...notices],
  };
}
