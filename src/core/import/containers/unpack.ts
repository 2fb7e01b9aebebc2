import { UserError } from '../../../shared/errors.ts';
import type { Notice } from '../../../shared/notice.ts';
import { sum } from '../../../shared/totals.ts';
import { LIMITS } from '../limits.ts';
import { containerOf } from '../sniff.ts';
import { collectBytes, sha256Of, sourceFromBytes, type SourceFile } from '../source-file.ts';
import { isWorkbook } from '../table/workbook/open-workbook.ts';
import { planArchive, severalExports, type ArchivePlan, type MemberTest } from './archive.ts';
import { gunzip } from './gunzip.ts';
import { damagedArchive, tooLargeInside } from '../refusals.ts';

/** What is left of an input when its compression and encryption are taken off. */
export interface Unpacked extends Pick<ArchivePlan, 'format'> {
  /** One file, unless they are the parts of one `format`. */
  files: [SourceFile, ...SourceFile[]];
  /** What it holds could not be read on disk without a password or a key. */
  encrypted: boolean;
  notices: Notice[];
}

export interface UnpackOptions {
  /** Tried on every container that needs one. */
  password?: string;
  maxBytes: number;
  holdsPasswords?: MemberTest;
}

const CONTAINER_EXTENSION = /\.(?:gz|gpg|pgp|asc)$/i;
const WORKBOOK_MEMBER = /^(?:xl\/|mimetype$|_rels\/\.rels$)/i;

/**
 * Opens gzip, zip, PGP and encrypted workbooks, one inside another, in memory. Each is read to its end and has passed
 * its integrity check before anything inside it is looked at.
 */
export async function unpack(file: SourceFile, options: UnpackOptions): Promise<Unpacked> {
  let unpacked: Unpacked = { files: [file], encrypted: false, notices: [] };
  for (let depth = 0; !unpacked.format; depth++) {
    const inner = await openContainer(unpacked.files[0], options);
    if (!inner) break;
    if (depth === LIMITS.containers) throw tooDeep();
    unpacked = {
      ...inner,
      encrypted: unpacked.encrypted || inner.encrypted,
      notices: [...unpacked.notices, ...inner.notices],
    };
  }
  return unpacked;
}

/** For a list of cards or addresses, which is one file. */
export async function unpackList(
  file: SourceFile,
  password: string | undefined,
): Promise<Omit<Unpacked, 'files'> & { file: SourceFile }> {
  const { files, ...rest } = await unpack(file, { password, maxBytes: LIMITS.unpackedBytes });
  if (files.length > 1) throw severalExports();
  return { ...rest, file: files[0] };
}

/**
 * Takes off one layer, or gives undefined for a file that is no container. Each library is loaded only when
 * a file needs it.
 */
async function openContainer(file: SourceFile, options: UnpackOptions): Promise<Unpacked | undefined> {
  const { password, maxBytes } = options;
  const gather = (chunks: AsyncIterable<Buffer>): Promise<Buffer> =>
    collectBytes(chunks, maxBytes, () => tooLargeInside(maxBytes));
  const holding = (bytes: Buffer, encrypted: boolean): Unpacked => ({
    files: [inside(file, file.name.replace(CONTAINER_EXTENSION, ''), bytes)],
    encrypted,
    notices: [],
  });

  switch (await containerOf(file)) {
    case 'gzip':
      return holding(await gather(gunzip(file.chunks(), damagedArchive)), false);
    case 'pgp': {
      // gpg may ask for a smart card's PIN or touch each time that it runs.
      const message = await sha256Of(file.chunks());
      const { decryptPgp } = await import('./pgp.ts');
      const bytes = file.decrypted?.get(message) ?? (await gather(decryptPgp(file, password)));
      file.decrypted?.set(message, bytes);
      return holding(bytes, true);
    }
    case 'office': {
      if (file.size > maxBytes) throw tooLargeInside(maxBytes);
      const { decryptWorkbook } = await import('./encrypted-workbook.ts');
      const workbook = decryptWorkbook(await file.slice(0, file.size), password);
      return workbook && holding(workbook.bytes, workbook.hasPassword);
    }
    case 'zip':
      return openZip(file, options);
    case undefined:
      return undefined;
  }
}

/** Takes the export out of a zip. Gives undefined for a workbook, which is a zip that its own reader opens. */
async function openZip(
  file: SourceFile,
  { password, maxBytes, holdsPasswords }: UnpackOptions,
): Promise<Unpacked | undefined> {
  const { listZip } = await import('./zip.ts');
  const listed = await listZip(file, password).catch(async (error: unknown) => {
    if (!(await isWorkbook(file))) throw error;
  });
  if (!listed || listed.some(({ path }) => WORKBOOK_MEMBER.test(path))) return undefined;

  const { members, format, notices } = await planArchive(listed, holdsPasswords);
  if (sum(members.map(({ size }) => size)) > maxBytes) throw tooLargeInside(maxBytes);
  const [first, ...others] = await Array.fromAsync(members, async (member) =>
    inside(file, member.path.replace(/^.*\//, ''), await member.read()),
  );
  if (!first) throw damagedArchive();
  return { files: [first, ...others], format, notices, encrypted: members.every(({ isAes }) => isAes) };
}

function inside({ encoding, decrypted }: SourceFile, name: string, bytes: Buffer): SourceFile {
  return { ...sourceFromBytes(name, bytes), encoding, decrypted };
}

function tooDeep(): UserError {
  return new UserError(
    'too-deep',
    `The file is more than ${LIMITS.containers} archives or encrypted files, one inside another.`,
    'Ask for it again with fewer layers.',
  );
}
