import type { AddressValue } from './address-list.ts';

/** An address has at most 254 characters; the rest is room for a display name. */
const LONGEST_TEXT = 600;
const LETTER = String.raw`\p{L}\p{M}\p{N}`;
const ADDRESS = new RegExp(
  String.raw`^[${LETTER}!#$%&'*+/=?^_{}~.-]{1,64}@(?:[${LETTER}][${LETTER}_-]{0,62}\.)+(?:[\p{L}\p{M}]{2,63}|xn--[a-z\d-]+)$`,
  'u',
);
/** Microsoft Entra names a guest by the guest's own address, with `_` for its `@`. */
const GUEST = /^(.+)_([^_]+)#ext#@[^@]+$/;
const STRAY_DOT = /^\.|\.[.@]/;
/** An address may itself begin with a brace or an apostrophe, so those go only with a mark that closes them. */
const OPENING = /^(?:[([<‘’‚“”„«»‹›「（`] ?|[{'"](?=.*[}'"]\W*$))+/;
const CLOSING = / ?[)\]}>'"‘’“”«»‹›」）`.。]+$/;
const NAMED = /^(?:"(?:[^"\\]|\\.)*"\s*|[^<>:]*)[<[]([^<>[\]]+)[>\]]$/;
const AFTER_NAME = /^[^@:()]+ \(([^()]+)\)$/;

export function readAddress(text: string): AddressValue {
  const trimmed = text.replace(/\p{Cf}/gu, '').trim();
  if (trimmed === '') return { form: 'none', reason: 'no-address' };
  if (trimmed.length <= LONGEST_TEXT) {
    const bare = withoutWrapping(trimmed).toLowerCase().replace(GUEST, '$1@$2');
    if (/^[\da-f]{64}$/.test(bare)) return { form: 'hash', hash: bare };
    if (bare.length <= 254 && ADDRESS.test(bare) && !STRAY_DOT.test(bare) && !bare.includes('#ext#'))
      return { form: 'address', address: bare };
  }
  return { form: 'none', reason: 'invalid-address' };
}

function withoutWrapping(text: string): string {
  const sentence = text.replace(/(?<=[>\])"'])\.$/, '');
  const inner = (NAMED.exec(sentence)?.[1] ?? AFTER_NAME.exec(sentence)?.[1] ?? sentence)
    .trim()
    .replace(/^=?"(.*)"$|^'(.*?)'?$/, '$1$2')
    .replace(/ \([^()]*\)$/, '')
    .trim()
    .replace(OPENING, '')
    .replace(CLOSING, '');
  const link = /^mailto:([^?]*)/i.exec(inner)?.[1];
  return link === undefined ? inner.replace(/^(?:smtp|sip):/i, '') : percentDecoded(link).trim();
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
