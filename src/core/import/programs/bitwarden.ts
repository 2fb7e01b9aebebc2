// Reads a vault through `bw`. Its own export would leave out an organisation's items, so the lists are put
// together here.
import { UserError } from '../../../shared/errors.ts';
import { latestDate } from '../vault/entries.ts';
import { list, text } from '../vault/json/values.ts';
import { programEnvironment } from './find-program.ts';
import {
  causeIn,
  noItems,
  openProgram,
  type LiveOptions,
  type LiveVault,
  type Program,
} from './manager-program.ts';

/** These change what bw prints, or make it report a failure as a success. */
const OUTPUT_VARIABLES = /^(?:BW_(?:CLEANEXIT|PRETTY|QUIET|RAW|RESPONSE|SERVE)|BITWARDENCLI_DEBUG)$/i;

export async function readBitwarden({ password, cached, signal }: LiveOptions): Promise<LiveVault> {
  const environment = { ...programEnvironment(OUTPUT_VARIABLES), BW_NOINTERACTION: 'true' };
  const bw = await openProgram('bitwarden', environment, signal);
  // Before the sync, which would have to be made again once the password is given.
  if (password === undefined && !process.env.BW_SESSION && !cached && (await statusOf(bw)).isLocked)
    throw locked();

  // Without --force, a clock that runs ahead of the server's hides a change.
  const sync = cached ? undefined : await bw.attempt(['sync', '--force']);
  const { account, syncedAt, isLocked } = await statusOf(bw);
  if (sync?.hasSucceeded === false) throw syncFailed(sync.errors);
  if (!syncedAt) throw neverSynced();
  const env = isLocked ? { BW_SESSION: await unlock(bw, password) } : undefined;
  try {
    const { bytes, holdsShared } = await listAll(bw, env);
    const read = { version: await bw.version(), syncedAt, cached: cached || undefined, holdsShared };
    return { bytes, account, read: { manager: 'bitwarden', ...read } };
  } finally {
    // The vault is locked again, as it was found. Should this fail, the only key to the session is still lost
    // with this process.
    if (isLocked) await bw.attempt(['lock']).catch(() => {});
  }
}

async function statusOf(
  bw: Program,
): Promise<Pick<LiveVault, 'account'> & { syncedAt?: string; isLocked: boolean }> {
  const reply = await bw.call(['status']);
  const document = bw.document(reply);
  const [status, name] = [text(document, 'status'), text(document, 'userEmail')];
  if (status === 'unauthenticated') {
    throw new UserError(
      'program-signed-out',
      'bw is not signed in to Bitwarden.',
      'Run "bw login" in a terminal, and try again.',
    );
  }
  const id = text(document, 'userId') || name;
  if (!id || (status !== 'locked' && status !== 'unlocked')) throw bw.failure(reply);
  return {
    account: { id, name },
    syncedAt: latestDate([text(document, 'lastSync')]),
    isLocked: status === 'locked',
  };
}

/** Gives the session's key. bw keeps one session, so this ends any that the user has in a terminal. */
async function unlock(bw: Program, password: string | undefined): Promise<string> {
  if (password === undefined) throw locked();
  // No variable can hold a NUL, and Node's refusal would quote the value.
  const reply = password.includes('\0')
    ? undefined
    : await bw.attempt(['unlock', '--passwordenv', 'BW_PASSWORD', '--raw'], {
        env: { BW_PASSWORD: password },
      });
  if (reply?.hasSucceeded) return reply.output.toString().trim();
  // Offline, bw complains of the server beside a wrong password.
  if (reply && causeIn(reply.errors) && !/master password|decryption/i.test(reply.errors))
    throw bw.failure(reply);
  throw new UserError(
    'wrong-password',
    'That master password did not unlock Bitwarden.',
    'Check it, and try again. If it is right, see whether "bw unlock" works in a terminal.',
  );
}

async function listAll(
  bw: Program,
  env?: NodeJS.ProcessEnv,
): Promise<{ bytes: Buffer; holdsShared: boolean }> {
  const ids = new Set<string>();
  const uses = { folders: false, collections: false, organisation: false };
  function isNew(item: unknown): boolean {
    uses.folders ||= text(item, 'folderId') !== '';
    uses.collections ||= list(item, 'collectionIds').length > 0;
    uses.organisation ||= text(item, 'organizationId') !== '';
    return ids.size < ids.add(text(item, 'id')).size;
  }

  const active = await bw.call(['list', 'items'], { env });
  for (const item of bw.members(active)) isNew(item);
  const { output } = active;
  const items = ids.size > 0 ? [output.subarray(output.indexOf('[') + 1, output.lastIndexOf(']'))] : [];

  // A release from before the archive lists everything at once. An account without Premium gets the same list again.
  const archived = await bw.attempt(['list', 'items', '--archived'], { env });
  if (!archived.hasSucceeded && !/unknown option/.test(archived.errors)) throw bw.failure(archived);
  for (const item of archived.hasSucceeded ? bw.members(archived) : [])
    if (isNew(item)) items.push(Buffer.from(`${items.length > 0 ? ',' : ''}${JSON.stringify(item)}`));
  // bw leaves out an item that it cannot decrypt, or blanks its password, and still reports success.
  if (/failed to decrypt|decryption operation failed/i.test(active.errors + archived.errors))
    throw undecrypted();
  if (items.length === 0) throw noItems('bitwarden');

  async function names(what: 'folders' | 'collections'): Promise<string> {
    const all = uses[what] ? [...bw.members(await bw.call(['list', what], { env }))] : [];
    // "No Folder" is listed as one with no ID.
    return JSON.stringify(all.filter((one) => text(one, 'id')));
  }
  const head = `{"encrypted":false,"folders":${await names('folders')},"collections":${await names('collections')},"items":[`;
  return {
    bytes: Buffer.concat([Buffer.from(head), ...items, Buffer.from(']}')]),
    holdsShared: uses.organisation,
  };
}

function locked(): UserError {
  return new UserError('password-needed', 'Your Bitwarden vault is locked.', 'Give its master password.');
}

function syncFailed(errors: string): UserError {
  return new UserError(
    'sync-failed',
    `Bitwarden's sync failed${causeIn(errors)}, so its copy on this computer may be out of date.`,
    'Try again once "bw sync" works, or read that copy as it is (--offline on the command line).',
  );
}

function undecrypted(): UserError {
  return new UserError(
    'program-cut-short',
    'bw could not decrypt some items and left them out, so nothing was audited.',
    'Update bw, then run "bw logout" and "bw login". If that does not help, "bw list items" names them: repair or delete them in Bitwarden.',
  );
}

function neverSynced(): UserError {
  return new UserError(
    'never-synced',
    'bw has never synced, so it has no copy of the vault.',
    'Run "bw sync" in a terminal, and try again.',
  );
}
