// Reads a vault through `op`, which the 1Password app unlocks.
import { UserError } from '../../../shared/errors.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import { each, text } from '../vault/json/values.ts';
import { programEnvironment } from './find-program.ts';
import { noItems, openProgram, type LiveOptions, type LiveVault } from './manager-program.ts';

const OUTPUT_VARIABLES = /^OP_(?:DEBUG|ENCODING|FORMAT|INCLUDE_ARCHIVE)$/i;
const JSON_FORMAT = ['--format', 'json'];
const NOT_LET_IN = /not (?:currently )?signed in|no accounts|sign ?in|authoriz|session expired|desktop app/i;

export async function readOnePassword({ signal }: LiveOptions): Promise<LiveVault> {
  const environment = { ...programEnvironment(OUTPUT_VARIABLES), OP_INCLUDE_ARCHIVE: 'true' };
  const op = await openProgram('1password', environment, signal);
  const version = await op.version();
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major < 2)
    throw new UserError('program-too-old', `op ${version} is too old.`, 'Install version 2 or later.');

  // First, since this makes the app ask for approval, and "whoami" does not.
  const listing = await op.attempt(['item', 'list', ...JSON_FORMAT]);
  if (!listing.hasSucceeded) throw NOT_LET_IN.test(listing.errors) ? signedOut() : op.failure(listing);
  const listed = Array.from(op.members(listing), (item) => text(item, 'id'));
  if (listed.length === 0) throw noItems('1password');
  const user = op.document(await op.call(['whoami', ...JSON_FORMAT]));
  const name = text(user, 'email') || text(user, 'url');

  // Since 2.30, op may conceal a password unless it is told not to.
  const reveal = major > 2 || minor >= 30 ? ['--reveal'] : [];
  const reply = await op.call(['item', 'get', '-', ...JSON_FORMAT, ...reveal], { input: listing.output });
  const received = new Map<string, string>();
  for (const item of reply.output.length > 0 ? each(op.document(reply)) : [])
    received.set(text(item, 'id'), JSON.stringify(item));
  // In the list's order, so that the same vault always gives the same bytes.
  const items = listed.flatMap((id) => (id && received.get(id)) || []);
  if (items.length < listed.length) {
    throw new UserError(
      'program-cut-short',
      `op listed ${counted(listed.length, 'item')} but gave only ${formatCount(items.length)}, so nothing was audited.`,
      'Try again. A service account may have used up its reads for the hour.',
    );
  }
  return {
    bytes: Buffer.from(`[${items.join()}]`),
    account: { id: text(user, 'account_uuid') + text(user, 'user_uuid') || name, name },
    read: { manager: '1password', version },
  };
}

function signedOut(): UserError {
  return new UserError(
    'program-signed-out',
    'op is not signed in to 1Password, or was not allowed to use it.',
    'Unlock the 1Password app, turn on "Integrate with 1Password CLI" in its developer settings, and approve its prompt. Or run "op signin" in the terminal first.',
  );
}
