// How a person is recognised: by their address, however it is written, or else by the merchant's ID or a name.
import { hash } from 'node:crypto';
import { readAddress } from '../import/addresses/address-value.ts';
import { stableKey } from '../store/marks.ts';
import type { Person } from '../store/person-rows.ts';

/** What an address can go on with. A file's ending is no part of one. */
const MORE_ADDRESS = String.raw`[\p{L}\p{N}-]|\.(?!csv|json|txt|xlsx)\p{L}`;

/** A column that is about someone other than the row's own customer. */
const NAMES_ANOTHER = /referr|invit|recommend|recipient|manager|agent/i;

export function personNamed(text: string): Person {
  const value = readAddress(text);
  const name = value.form === 'address' ? value.address : text.trim().toLowerCase();
  const redact = redactor(value.form === 'none' ? [] : [name], MORE_ADDRESS);
  const addressKey =
    value.form === 'none'
      ? null
      : stableKey('email', value.form === 'hash' ? value.hash : hash('sha256', name));

  const carriesAddress = (cells: Record<string, string>): boolean =>
    Object.entries(cells).some(([column, cell]) => !NAMES_ANOTHER.test(column) && redact(cell) !== cell);
  return { name, addressKey, redact, carriesAddress };
}

/** For text that someone typed: takes out these IDs of theirs too. A plain word or number could mean something else. */
export function noteRedactor({ redact }: Person, ids: string[]): Person['redact'] {
  const distinctive = ids.filter((id) => id.length > 3 && /\p{L}/u.test(id) && /[\d_]/.test(id));
  const redactIds = redactor([...new Set(distinctive)], String.raw`${MORE_ADDRESS}|[_@]|[:/#]\S|\.\p{N}`);
  return (text) => redactIds(redact(text));
}

/** Takes the names out of a text, but not where one is part of a longer name, which would go on with `more`. */
function redactor(names: string[], more: string): (text: string) => string {
  if (names.length === 0) return (text) => text;
  const escaped = names.map((name) => name.replace(/[$*+.?^{}/()[\]|\\]/g, '\\$&')).join('|');
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}._+-])(?:${escaped})(?!${more})`, 'giu');
  return (text) => text.replace(pattern, '(erased)');
}

export function isOwner({ name, redact }: Person, owner: string | null | undefined): boolean {
  return Boolean(owner && (owner.trim().toLowerCase() === name || redact(owner) !== owner));
}
