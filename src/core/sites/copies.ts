// Our copies of the lists about sites. They are public and whole, so they are plain files that all workspaces share.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../../shared/days.ts';
import { systemCode } from '../../shared/errors.ts';
import {
  SITE_LIST_IDS,
  type SiteListId,
  type SiteLists,
  type SiteListStatus,
} from '../../shared/site-lists.ts';
import { tryLock } from '../store/locks.ts';
import { writePrivateFile } from '../store/private-file.ts';
import { homeOf } from '../workspaces/workspace.ts';

const FRESH_MS = 7 * DAY_MS;
const LOCK_WAIT_MS = 10_000;
/** This empty file is there once the user has fetched the lists. */
const REFRESHES = 'refreshes';

export interface Breach {
  name: string;
  title: string;
  domain: string;
  date: string | null;
  added: string | null;
  records: number | null;
  data: string[];
  isVerified: boolean;
}

export interface Contents {
  breaches: Breach[];
  /** By domain: whether it offers one. */
  '2fa': [string, boolean][];
  passkeys: [string, boolean][];
  'change-password-URLs': [domain: string, url: string][];
  /** Groups of domains that take the same login. */
  'shared-credentials': string[][];
}

export interface Copy<Id extends SiteListId> extends Pick<SiteListStatus, 'entries' | 'newest'> {
  date: string;
  contents: Contents[Id];
}

/** Here and below, `folder` is any workspace's. */
const pathOf = (folder: string, name = ''): string => join(homeOf(folder), 'sites', name);

/** A copy is its checksum on one line, and then its JSON. */
function read<Id extends SiteListId>(folder: string, id: Id): Copy<Id> | 'missing' | 'damaged' {
  try {
    const [checksum, json = ''] = readFileSync(pathOf(folder, `${id}.txt`), 'utf8').split('\n');
    return checksum === hash('sha256', json) ? (JSON.parse(json) as Copy<Id>) : 'damaged';
  } catch (error) {
    return systemCode(error) === 'ENOENT' ? 'missing' : 'damaged';
  }
}

/**
 * A list's contents. They are empty when there is no good copy, which only `siteLists` can tell from a list
 * that holds nothing.
 */
export function contentsOf<Id extends SiteListId>(folder: string, id: Id): Contents[Id] {
  const copy = read(folder, id);
  return typeof copy === 'string' ? [] : copy.contents;
}

export function statusOf(folder: string, id: SiteListId, now: Date): SiteListStatus {
  const copy = read(folder, id);
  if (typeof copy === 'string') return { id, state: copy, date: null, entries: 0 };
  const { date, entries, newest } = copy;
  // A date in the future comes from a clock that was wrong, and must not keep the copy current until then.
  const isCurrent = Math.abs(now.getTime() - Date.parse(date)) <= FRESH_MS;
  return { id, state: isCurrent ? 'current' : 'stale', date, entries, newest };
}

export function siteLists(folder: string, now = new Date()): SiteLists {
  return {
    refreshes: existsSync(pathOf(folder, REFRESHES)),
    lists: SITE_LIST_IDS.map((id) => statusOf(folder, id, now)),
  };
}

/** Changes whenever a copy does. */
export function copiesVersion(folder: string): number | undefined {
  return statSync(pathOf(folder), { throwIfNoEntry: false })?.mtimeMs;
}

export function saveCopy<Id extends SiteListId>(
  folder: string,
  id: Id,
  copy: Copy<Id>,
  wasFetched: boolean,
): void {
  using _lock = tryLock(homeOf(folder), 'sites', LOCK_WAIT_MS);
  mkdirSync(pathOf(folder), { recursive: true, mode: 0o700 });
  const json = JSON.stringify(copy);
  writePrivateFile(pathOf(folder, `${id}.txt`), `${hash('sha256', json)}\n${json}\n`);
  if (wasFetched) writePrivateFile(pathOf(folder, REFRESHES), '');
}

/**
 * Removes the copies, which also ends their fetching. The folder stays, since a user may keep the published
 * files there too.
 */
export function removeCopies(folder: string): void {
  for (const name of [REFRESHES, ...SITE_LIST_IDS.map((id) => `${id}.txt`)])
    rmSync(pathOf(folder, name), { force: true });
}
