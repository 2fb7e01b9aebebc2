// How a person is recognised: by their address, however it is written, or else by the merchant's ID or a name.
import { hash } from 'node:crypto';
import { readAddress } from '../import/addresses/address-value.ts';
import { stableKey } from '../store/marks.ts';
import type { Person } from '../store/person-rows.ts';

export function personNamed(text: string): Person {
  const value = readAddress(text);
  const name = value.form === 'address' ? value.address : text.trim().toLowerCase();
  if (value.form === 'none') return { name, addressKey: null, redact: (other) => other };
  const addressKey = stableKey('email', value.form === 'hash' ? value.hash : hash('sha256', name));
  // Not as part of a longer address.
  const escaped = name.replace(/[$*+.?^{}/]/g, '\\$&');
  const pattern = new RegExp(
    String.raw`(?<![\p{L}\p{N}._+-])${escaped}(?![\p{L}\p{N}-]|\.(?!csv|json|txt|xlsx)\p{L})`,
    'giu',
  );
  return { name, addressKey, redact: (other) => other.replace(pattern, '(erased)') };
}

export function isOwner({ name, redact }: Person, owner: string | null | undefined): boolean {
  return Boolean(owner && (owner.trim().toLowerCase() === name || redact(owner) !== owner));
}
