import type { Access, InputFiles } from '../../core/engine-api.ts';
import { pwnedUrl } from '../../core/index.ts';
import type { AuditSummary } from '../../shared/audits.ts';
import { connectionFor, systemProxyFor } from '../connection.ts';
import type { Context } from './context.ts';
import { siteProxies } from './site-lists.ts';

/**
 * The secrets for an audit's process. A sample's process is never given the user's own account. `earlier` are the
 * audits that it will finish or re-check, which keep the sources that they chose.
 */
export async function accessFor(
  { processes, secrets }: Context,
  sample: boolean,
  earlier: AuditSummary[] = [],
): Promise<Access> {
  const { account, dataKey } = await secrets.current();
  const connection = sample ? { account: await processes.sandboxAccount() } : await connectionFor(account);
  // A proxy script may look the host up, so it is not asked about a source that is off.
  const wasChosen = earlier.some(({ sources }) => sources.some(({ id }) => id === 'pwned'));
  const usesPwned = !sample && (wasChosen || (await processes.query('settings', {})).pwned);
  const fetchesLists = !sample && (await processes.query('siteLists', {})).refreshes;
  const [pwnedProxyUrl, proxies] = await Promise.all([
    usesPwned ? systemProxyFor(pwnedUrl()) : undefined,
    // A mirror's address that cannot be used is told of by the audit, and does not stop it.
    fetchesLists ? siteProxies().catch(() => undefined) : undefined,
  ]);
  return { ...connection, dataKey, pwnedProxyUrl, siteProxies: proxies };
}

/** Sealed look-ups need the lasting key, so a keychain that was locked is asked again. */
export async function accessToSeals(
  context: Context,
  sample: boolean,
  earlier: AuditSummary[],
): Promise<Access> {
  await context.secrets.reload();
  return accessFor(context, sample, earlier);
}

/** Turns what the renderer names into what the engine opens. */
export function inputFiles(
  { files }: Context,
  given: { files?: string[]; text?: string; password?: string; keyFile?: string },
): InputFiles {
  const chosen = (given.files ?? []).map((token) => ({ path: files.pathOf(token) }));
  return {
    files: given.text === undefined ? chosen : [{ text: given.text }],
    password: given.password,
    keyFilePath: given.keyFile === undefined ? undefined : files.pathOf(given.keyFile),
  };
}
