// Replaces each copy with a newer one, and only with a good one.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode, UserError } from '../../shared/errors.ts';
import { counted, formatCount } from '../../shared/format.ts';
import { listsDue, SITE_LIST_IDS, type SiteListId, type SiteLists } from '../../shared/site-lists.ts';
import { siteListUrl } from './address.ts';
import { saveCopy, siteLists, statusOf } from './copies.ts';

/** The lists mostly grow, so one that loses more than this share was cut short. */
const MOST_LOST = 0.25;
const MOST_BYTES = 64 * 1024 * 1024;

export interface UpdateOptions {
  /** A folder that holds the published files, in place of the network. */
  from?: string;
  /** The system's proxy for each origin that has one. */
  proxies?: Record<string, string>;
  signal?: AbortSignal;
  now?: Date;
}

/** Throws only for a folder or a mirror's address that cannot be used. A list that fails has a `problem`. */
export async function updateSiteLists(folder: string, options: UpdateOptions = {}): Promise<SiteLists> {
  if (options.from === undefined) siteListUrl('breaches');
  else if (!statSync(options.from, { throwIfNoEntry: false })?.isDirectory()) {
    const names = SITE_LIST_IDS.map((id) => `${id}.json`).join(', ');
    throw new UserError(
      'not-a-folder',
      'There is no such folder of lists.',
      `Give a folder that holds ${names}.`,
    );
  }
  return update(folder, SITE_LIST_IDS, options);
}

/** Fetches the lists that are not current, if the user has fetched them before. */
export async function refreshSiteLists(
  folder: string,
  { offline, ...options }: Omit<UpdateOptions, 'from'> & { offline?: boolean },
): Promise<SiteLists> {
  const known = siteLists(folder, options.now);
  const due = listsDue(known);
  return due.length > 0 && !offline && !options.signal?.aborted ? update(folder, due, options) : known;
}

async function update(
  folder: string,
  ids: readonly SiteListId[],
  options: UpdateOptions,
): Promise<SiteLists> {
  const problems = new Map<SiteListId, string>();
  await Promise.all(
    ids.map((id) =>
      updateOne(folder, id, options).catch((error: unknown) => problems.set(id, describeFailure(error))),
    ),
  );
  const { refreshes, lists } = siteLists(folder, options.now);
  return { refreshes, lists: lists.map((list) => ({ ...list, problem: problems.get(list.id) })) };
}

async function updateOne(
  folder: string,
  id: SiteListId,
  { from, proxies, signal, now = new Date() }: UpdateOptions,
): Promise<void> {
  let bytes: Buffer;
  if (from === undefined) {
    const url = siteListUrl(id);
    bytes = await (await import('./download.ts')).download(url, proxies?.[url.origin], signal);
  } else bytes = readPublished(from, `${id}.json`);

  const { least, read } = (await import('./published.ts')).PUBLISHED[id];
  // PowerShell saves text as UTF-16.
  const list = read(JSON.parse(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes)));
  const expected = Math.max(least, Math.ceil(statusOf(folder, id, now).entries * (1 - MOST_LOST)));
  if (list.entries < expected) {
    const has = `it has ${counted(list.entries, 'usable entry', 'usable entries')}, and should have ${formatCount(expected)} or more`;
    throw new UserError('list-short', `The new list is implausibly short: ${has}.`, '');
  }
  saveCopy(folder, id, { date: now.toISOString(), ...list }, from === undefined);
}

function readPublished(from: string, name: string): Buffer {
  const file = statSync(join(from, name), { throwIfNoEntry: false });
  if (!file?.isFile()) throw new UserError('list-unavailable', `${name} is missing from the folder.`, '');
  if (file.size > MOST_BYTES) throw new UserError('list-unavailable', `${name} is far too large.`, '');
  return readFileSync(join(from, name));
}

/** Why a list was not updated, in our own words. A parser's message would quote the list. */
function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const code = systemCode(error);
  return code && /^(?:E[A-Z]+$|SQLITE_)/.test(code)
    ? `A file could not be read or saved (${code}).`
    : 'The new list is malformed.';
}
