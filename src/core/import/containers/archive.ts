import { UserError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/format.ts';
import type { Notice } from '../../../shared/notice.ts';
import { pipeItIn } from '../refusals.ts';
import type { ZipMember } from './zip.ts';

/** Which members of a zip make up the export. */
export interface ArchivePlan {
  members: ZipMember[];
  /** Set when several members make one format. */
  format?: { formatId: string; formatName: string };
  notices: Notice[];
}

/** `head` is the member's first few kilobytes. */
export type MemberTest = (path: string, head: string) => boolean;

/** The member that holds everything in a 1PUX, Bitwarden, Proton Pass or 1PIF archive. */
const MAIN_MEMBER = /(?:^|\/)(?:export\.data|data\.(?:json|pgp|1pif))$/i;
const DASHLANE_MEMBERS = ['credentials', 'payments', 'wifi', 'securenotes', 'ids', 'personalinfo'];
const EXPORT_NAME =
  /\.(?:csv|tsv|jsonl?|ndjson|xml|kdbx|1pux|1pif|xlsx|zip|gz|pgp|gpg)$|(?:^|\/)export\.data$/i;
const ATTACHMENT_FOLDER = /(?:^|\/)(?:attachments|files)\//i;
const SAFARI_HEADER = /^\W*Title\W+URL\W+Username\W+Password\W/i;
/** Safari's own description of a JSON member. History and extensions come the same way as cards. */
const SAFARI_JSON = /"browser_name"|"payment_cards"/;
/** Telling Safari's members apart takes a look inside each, since their names are translated. */
const MAX_LOOKS = 200;
const HEAD_BYTES = 4096;
const PIPE_ONE_IN = pipeItIn('unzip -p FILE NAME');

/** With `holdsPasswords`, the one member of which it is true is taken from among several. */
export async function planArchive(all: ZipMember[], holdsPasswords?: MemberTest): Promise<ArchivePlan> {
  // An attachment can have any name, but a person's own folder can also be called "files".
  const outside = all.filter(({ path }) => !ATTACHMENT_FOLDER.test(path));
  const members = outside.length > 0 ? outside : all;
  const exports = members.filter(({ path }) => EXPORT_NAME.test(path));

  const mains = exports.filter(({ path }) => MAIN_MEMBER.test(path));
  if (mains.length === 1) return { members: mains, notices: leftUnread(exports.length - 1) };

  const dashlane = DASHLANE_MEMBERS.flatMap((name) =>
    exports.filter(({ path }) => `/${path.toLowerCase()}`.endsWith(`/${name}.csv`)),
  );
  if (dashlane.length > 1) {
    return {
      members: dashlane,
      format: { formatId: 'dashlane-zip', formatName: 'Dashlane zip' },
      notices: leftUnread(exports.length - dashlane.length),
    };
  }

  const safari = members.length > 1 && exports.length <= MAX_LOOKS ? await planSafari(exports) : undefined;
  if (safari) return safari;

  const candidates = exports.length > 0 ? exports : members;
  if (candidates.length === 1) return { members: candidates, notices: leftUnread(all.length - 1) };
  if (holdsPasswords && exports.length <= MAX_LOOKS) {
    const wanted: ZipMember[] = [];
    for (const member of exports) if (holdsPasswords(member.path, await headOf(member))) wanted.push(member);
    if (wanted.length === 1) return { members: wanted, notices: leftUnread(all.length - 1) };
  }
  if (exports.length > 1) throw severalExports();
  throw new UserError('unknown-archive', 'The zip file holds no export that is known here.', PIPE_ONE_IN);
}

export function severalExports(): UserError {
  return new UserError(
    'unknown-archive',
    'The zip file holds several files that could each be an export.',
    PIPE_ONE_IN,
  );
}

async function planSafari(exports: ZipMember[]): Promise<ArchivePlan | undefined> {
  const passwords: ZipMember[] = [];
  const cards: ZipMember[] = [];
  let others = 0;
  for (const member of exports) {
    const head = await headOf(member);
    if (SAFARI_HEADER.test(head)) passwords.push(member);
    else if (head.includes('"payment_cards"')) cards.push(member);
    else if (!SAFARI_JSON.test(head)) others++;
  }
  if (passwords.length + cards.length === 0) return undefined;
  return {
    members: [...passwords, ...cards],
    format: { formatId: 'safari-zip', formatName: 'Safari zip' },
    notices: leftUnread(others),
  };
}

/** A member's start, which is enough to know it by. Without its zeros, Latin text in UTF-16 reads the same. */
async function headOf(member: ZipMember): Promise<string> {
  for await (const chunk of member.chunks())
    return chunk.toString('utf8', 0, HEAD_BYTES).replaceAll('\0', '');
  return '';
}

function leftUnread(count: number): Notice[] {
  if (count === 0) return [];
  const files = counted(count, 'other file that was', 'other files that were');
  return [
    {
      code: 'archive-members-unread',
      text: `The zip file holds ${files} not read. If there is another export in it, audit that separately.`,
    },
  ];
}
