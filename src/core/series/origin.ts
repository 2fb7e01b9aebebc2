// Where a series is read from. Each audit has its own origin, so a series' follows when audits are moved or deleted.
import { statSync, type Stats } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { takes } from '../../shared/kinds.ts';
import { liveReadOf, MANAGER_WORDS, makerOf, type Origin } from '../../shared/origin.ts';
import type { AuditInput, InputFiles } from '../engine-inputs.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { auditsOfSeries, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { seriesNamed } from '../store/series.ts';
import { currentFiles, historyOf, type SeriesFile } from './history.ts';

type Input = Pick<StoredAudit, 'kind' | 'identity' | 'files'>;

/**
 * Where the input was read from, kept only for an encrypted vault. A plain export is to be deleted, and columns that
 * were picked by hand may move.
 */
export function originToStore(input: AuditInput, { files }: Pick<Input, 'files'>): StoredAudit['origin'] {
  const [given] = input.files;
  const [file] = files;
  if (!takes(input.kind, 'manager') || !given || !('path' in given)) return undefined;
  if (file?.plaintext || file?.piped || input.columns) return undefined;
  const [path, keyFilePath] = [resolve(given.path), input.keyFilePath && resolve(input.keyFilePath)];
  if ([path, keyFilePath ?? ''].some((text) => scrubCardNumbers(text) !== text)) return undefined;
  return { path, keyFilePath, hasPassword: Boolean(input.password) };
}

/** The newest of the series' current files that can be read again. A spot check from elsewhere does not displace it. */
export function auditToRepeat(files: SeriesFile[]): StoredAudit | undefined {
  const current = files.map(({ latest }) => latest);
  return current.findLast((one) => (one.origin ?? liveReadOf(one)) && one.whole !== false) ?? current.at(-1);
}

export function originOf(db: Db, given: StoredAudit): Origin {
  const audit = auditToRepeat(currentFiles(historyOf(db, given.seriesNumber, given.demo))) ?? given;
  const { series, kind, id: auditId, origin, readAt } = audit;
  const facts = {
    series,
    kind,
    auditId,
    maker: makerOf(audit),
    formatName: audit.files[0]?.formatName ?? '',
  };
  const manager = liveReadOf(audit)?.manager;
  // With no session of the user's own, bw is always locked.
  if (manager)
    return {
      ...facts,
      from: 'program',
      manager,
      asksPassword: manager === 'bitwarden' && !process.env.BW_SESSION,
    };
  if (!origin) return { ...facts, from: 'export' };

  const { path, keyFilePath } = origin;
  const file = fileAt(path);
  return {
    ...facts,
    from: 'file',
    name: basename(path),
    asksPassword: origin.hasPassword,
    state: !file ? 'moved' : file.ctimeMs > Date.parse(readAt) ? 'changed' : 'unchanged',
    keyFile: keyFilePath ? { name: basename(keyFilePath), hasMoved: !fileAt(keyFilePath) } : undefined,
  };
}

function fileAt(path: string): Stats | undefined {
  try {
    const info = statSync(path);
    return info.isFile() ? info : undefined;
  } catch {
    return undefined;
  }
}

/** What reads the audit's origin again. `given` brings the password, and a key file that has moved. */
export function inputAgain(audit: StoredAudit, given: Omit<InputFiles, 'files'>): AuditInput {
  const { kind, origin, encoding } = audit;
  const manager = liveReadOf(audit)?.manager;
  if (manager) return { ...given, kind, files: [{ manager }] };
  if (origin && fileAt(origin.path)) {
    const keyFilePath = given.keyFilePath ?? origin.keyFilePath;
    return { ...given, kind, encoding, keyFilePath, files: [{ path: origin.path }] };
  }
  throw new UserError(
    'file-moved',
    'The file is no longer where it was read from.',
    'Choose it where it is now.',
  );
}

export function hasSent({ sent }: StoredAudit): boolean {
  return Object.values(sent).some((count) => count > 0);
}

/** Refuses a live read of one account for the series of another. */
export function requireSameAccount(db: Db, name: string | undefined, input: Input): void {
  const manager = liveReadOf(input)?.manager;
  const series = manager && name !== undefined ? seriesNamed(db, input.kind, name) : undefined;
  if (!manager || !series) return;
  const last = auditsOfSeries(db, series.number).find((audit) => liveReadOf(audit)?.manager === manager);
  if (!last || last.identity === input.identity) return;
  throw new UserError(
    'different-account',
    `${MANAGER_WORDS[manager].program} is signed in to another account than the one that this series was read from.`,
    'Sign it in to that account and try again, or audit this one as a series of its own.',
  );
}

/** Refuses another database that has taken the place of the one that an audit read. */
export function requireSameFile(earlier: StoredAudit, input: Input): void {
  if (!earlier.origin || earlier.identity === input.identity) return;
  throw new UserError(
    'different-file',
    'The file is now another vault than the one that this series was read from.',
    'Choose the right file, or start a new audit of this one.',
  );
}

/** Colleagues' accounts and their organisation's export have its items in common, and are still different vaults. */
export function areDifferentVaults(one: Input, other: Input): boolean {
  const [first, second] = [liveReadOf(one)?.manager, liveReadOf(other)?.manager];
  if (first && second) return first === second && one.identity !== other.identity;
  const { identity, files } = first ? other : one;
  // A JSON export has an identity only if it is an organisation's.
  const isOrganisationExport =
    makerOf({ files }) === 'bitwarden' &&
    (identity !== null || files[0]?.formatId === 'bitwarden-organisation-csv');
  return (first ?? second) === 'bitwarden' && isOrganisationExport;
}
