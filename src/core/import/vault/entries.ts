import { LIMITS } from '../limits.ts';
import { isBlank } from './json/values.ts';
import { tooManyEntries } from '../refusals.ts';
import { vaultEntry, type VaultEntry } from './vault.ts';

/** A time above this, the year 33658 in seconds, is in milliseconds, as in some 1PIF files. */
const MAX_SECONDS = 1e12;

const REFERENCES = [
  // KeePass.
  /\{REF:[A-Z]@[A-Z]:[^{}]+\}/i,
  // Password Safe's aliases and shortcuts.
  /^\[(?:\[.+\]|~.+~|Alias|Shortcut)\]$/,
  // 1Password's and Keeper's secret references.
  /^(?:op|keeper):\/\/\S+\/.+$/,
  // What op prints in place of a value that it conceals.
  /^\[use 'op item get .*--reveal' to reveal\]$/,
];

/** A variable, a mask, or a pointer that a person wrote. */
const STAND_IN =
  /^(?:\$\{\w+\}|\{\{ ?[\w.:/-]+ ?\}\}|\S{0,4}[*•●]{4,}\S{0,4}|(?:same as|see) .{1,60}|ask \S+|as above|ditto)$/i;

const PROVIDER =
  '(?:google|gmail|apple(?: id)?|microsoft|(?:office|m) ?365|azure(?: ad)?|entra(?: id)?|facebook|github|gitlab|linkedin|twitter|amazon|slack|okta|sso|passkey|magic link|e-?mail (?:link|code))';
/** A remark in place of a password. It must be the whole field: people do choose "google" and "nopassword". */
const REMARK = new RegExp(
  `^[([<]?(?:${[
    'n/a|not applicable|no password|passwordless|passkey|magic link|sso|saml|oauth|single sign[ -]on',
    `(?:(?:sign(?:ed)?|log(?:ged)?)[ -]?(?:in|on|up) |continue )?(?:with|via|using|through|uses?) (?:an? |my )?${PROVIDER}(?: account| sso| login)?`,
    `${PROVIDER} (?:sso|oauth|log[ -]?in|sign[ -]?in|account)`,
    `sso(?: via | with |: ?| - | \\()${PROVIDER}`,
    `(?:anmelden|anmeldung|login) (?:mit|über) ${PROVIDER}|mit ${PROVIDER} anmelden`,
    `(?:se connecter avec|connexion avec|iniciar sesión con|accedi con|entrar com|inloggen met) ${PROVIDER}`,
  ].join('|')})[)\\]>]?$`,
  'i',
);

/** What password managers call their types of item, without letter case or underscores. */
const TYPE_NAMES: [VaultEntry['kind'], RegExp][] = [
  ['login', /^(?:login|password|general|webforms\.webform|passwords\.password)$/],
  ['note', /^(?:note|securenote|encryptednotes|securenotes\.securenote)$/],
  ['card', /^(?:creditcard|bankcard|wallet\.financial\.creditcard)$/],
];

/** What a format found in one item. Values are as the file has them, of whatever type. */
export interface ItemFields {
  id?: string;
  /** Used when the item has neither a password nor a card. */
  kind?: VaultEntry['kind'];
  state?: VaultEntry['state'];
  title?: string;
  /** A list, where an item can be in several. */
  folder?: string | string[];
  urls?: unknown[];
  usernames?: unknown[];
  passwords?: unknown[];
  cards?: { number: unknown; expiry: string }[];
  hasOneTimeCode?: boolean;
  passwordChangedAt?: string;
  oldPasswords?: unknown[];
  editedAt?: string;
  hasPasskey?: boolean;
  problem?: 'unreadable' | 'stray-secret' | 'hidden-password';
}

export function toEntry(fields: ItemFields): VaultEntry {
  const [folder = '', ...otherFolders] = [fields.folder ?? []].flat().filter(Boolean);
  const entry = vaultEntry({
    kind: fields.kind ?? 'other',
    state: fields.state ?? 'active',
    title: fields.title ?? '',
    folder,
    urls: labels(fields.urls),
    usernames: labels(fields.usernames),
    hasOneTimeCode: fields.hasOneTimeCode ?? false,
  });
  if (otherFolders.length > 0) entry.otherFolders = otherFolders;
  if (fields.editedAt) entry.editedAt = fields.editedAt;
  if (fields.hasPasskey) entry.hasPasskey = true;
  if (fields.id) entry.id = fields.id;
  if (fields.problem) entry.problem = fields.problem;

  for (const password of present(fields.passwords)) {
    // Parsing has already changed a number such as 1.50 or 1e3, so only text is taken.
    if (typeof password !== 'string') entry.problem = 'unreadable';
    else if (isReference(password)) entry.problem = 'unresolved-reference';
    else entry.passwords.push({ readings: [password] });
  }
  for (const { number, expiry } of fields.cards ?? []) {
    if (isBlank(number)) continue;
    if (typeof number === 'string' || (typeof number === 'number' && Number.isSafeInteger(number))) {
      entry.cards.push({ number: String(number), ...(expiry && { expiry }) });
    } else entry.problem = 'unreadable';
  }

  if (entry.cards.length > 0 && entry.passwords.length === 0) entry.kind = 'card';
  if (entry.passwords.length > 0 && entry.kind !== 'card') entry.kind = 'login';
  const oldPasswords = labels(fields.oldPasswords);
  if (oldPasswords.length > 0) entry.oldPasswords = oldPasswords;
  // With several passwords, the date may be another's.
  if (entry.passwords.length === 1 && fields.passwordChangedAt)
    entry.passwordChangedAt = fields.passwordChangedAt;
  return entry;
}

/** Text that stands for a password kept elsewhere. An import carries it into any other format. */
export function isReference(text: string): boolean {
  return REFERENCES.some((form) => form.test(text));
}

/** Text that probably stands for another password, though someone may have chosen it as one. */
export function mayStandIn(text: string): boolean {
  return STAND_IN.test(text);
}

/** Text that says that there is no password, such as "Sign in with Google". */
export function isRemark(text: string): boolean {
  return REMARK.test(text.trim());
}

export function collectEntries(entries: Iterable<VaultEntry>): VaultEntry[] {
  const collected: VaultEntry[] = [];
  for (const entry of entries) {
    if (collected.push(entry) > LIMITS.vaultEntries) throw tooManyEntries();
  }
  return collected;
}

export function kindOfType(type: string): VaultEntry['kind'] | undefined {
  const name = type.replaceAll('_', '').toLowerCase();
  return TYPE_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

export function stateOf(trashed: boolean, archived: boolean): VaultEntry['state'] {
  if (trashed) return 'trashed';
  return archived ? 'archived' : 'active';
}

export function monthAndYear(month: string, year: string): string {
  return month && year ? `${month}/${year}` : '';
}

/** The latest of some dates, each ISO 8601 text or a count since 1970. Anything else is passed over. */
export function latestDate(dates: unknown[]): string | undefined {
  let latest = 0;
  for (const date of dates) {
    const time = milliseconds(date);
    if (time > latest && time < Date.UTC(9999, 0)) latest = time;
  }
  return latest > 0 ? new Date(latest).toISOString() : undefined;
}

function milliseconds(date: unknown): number {
  if (typeof date !== 'string' && typeof date !== 'number') return Number.NaN;
  if (typeof date === 'string' && /^\d{4}-\d\d-\d\d/.test(date)) return Date.parse(date);
  const count = Number(date);
  return count < MAX_SECONDS ? count * 1000 : count;
}

function present(values: unknown[] = []): unknown[] {
  const found = values.filter((value) => !isBlank(value));
  return found.length > 1 ? [...new Set(found)] : found;
}

function labels(values?: unknown[]): string[] {
  return present(values)
    .filter((value) => typeof value === 'string' || typeof value === 'number')
    .map(String);
}
