import { LIMITS } from '../../limits.ts';
import { tooLarge } from '../../refusals.ts';
import type { KeePassEntry } from './database.ts';

const FIELD_BY_LETTER = new Map([
  ['T', 'Title'],
  ['U', 'UserName'],
  ['P', 'Password'],
  ['A', 'URL'],
  ['N', 'Notes'],
]);
const STANDARD_FIELDS = [...FIELD_BY_LETTER.values()];
const LABEL_FIELDS = ['Title', 'UserName', 'URL'];

/** A reference to another entry, a standard field of this entry, or one of its custom fields. */
const PLACEHOLDER =
  /\{(?:REF:([TUPANI])@([TUPANIO]):([^{}]+)|(TITLE|USERNAME|PASSWORD|URL|NOTES)|S:([^{}]+))\}/gi;

export function hasReference(text: string): boolean {
  return /\{REF:[TUPANI]@[TUPANIO]:[^{}]+\}/i.test(text);
}

/** A field with its placeholders filled in, or nothing if it cannot be worked out. */
export type Resolve = (entry: KeePassEntry, field: string) => string | undefined;

/**
 * Labels are stored and shown, so for them a placeholder that would bring in a password, a note or a custom
 * field is dropped. So is one that cannot be resolved, since its search text may be a password.
 */
export function resolver(entries: KeePassEntry[], purpose: 'password' | 'label'): Resolve {
  const find = finder(entries);
  const resolved = new Map<KeePassEntry, Map<string, string | undefined>>();
  let inserted = 0;

  function fill(entry: KeePassEntry, match: RegExpExecArray, depth: number): string | undefined {
    const [placeholder, wanted = '', searched = '', text, own, custom] = match;
    const source = text === undefined ? entry : find(searched.toUpperCase(), text);
    if (wanted.toUpperCase() === 'I') return source?.uuid;
    const field =
      custom ??
      FIELD_BY_LETTER.get(wanted.toUpperCase()) ??
      STANDARD_FIELDS.find((name) => name.toUpperCase() === own?.toUpperCase()) ??
      '';
    if (!source || (purpose === 'label' && !LABEL_FIELDS.includes(field))) return undefined;
    const value = custom && !source.fields.has(custom) ? undefined : resolve(source, field, depth + 1);
    // Only a reference must resolve: a password may hold `{PASSWORD}` as plain text.
    return text === undefined && purpose === 'password' ? (value ?? placeholder) : value;
  }

  function expand(entry: KeePassEntry, text: string, depth: number): string | undefined {
    let result = '';
    let position = 0;
    for (const match of text.matchAll(PLACEHOLDER)) {
      const value = fill(entry, match, depth) ?? (purpose === 'label' ? '' : undefined);
      if (value === undefined || result.length + value.length > LIMITS.fieldBytes) return undefined;
      if ((inserted += value.length) > LIMITS.vaultBytes) throw tooLarge();
      result += text.slice(position, match.index) + value;
      position = match.index + match[0].length;
    }
    return result + text.slice(position);
  }

  function resolve(entry: KeePassEntry, field: string, depth: number): string | undefined {
    if (!entry.fields.has(field)) return '';
    const text = entry.fields.get(field);
    if (!text?.includes('{')) return text;
    if (depth > LIMITS.nesting) return undefined;

    const known = resolved.get(entry) ?? new Map<string, string | undefined>();
    if (!known.has(field)) {
      // Marked first, so that a loop ends here.
      resolved.set(entry, known.set(field, undefined));
      known.set(field, expand(entry, text, depth));
    }
    return known.get(field);
  }

  return (entry, field) => resolve(entry, field, 0);
}

/** Finds the first entry whose field is the text, in the same letter case if there is one. */
function finder(entries: KeePassEntry[]): (letter: string, text: string) => KeePassEntry | undefined {
  const indexes = new Map<string, Map<string, KeePassEntry>>();

  function build(letter: string): Map<string, KeePassEntry> {
    const index = new Map<string, KeePassEntry>();
    for (const entry of entries.toReversed()) {
      for (const value of searchedValues(entry, letter)) {
        if (value) index.set(`=${value}`, entry).set(`~${value.toLowerCase()}`, entry);
      }
    }
    indexes.set(letter, index);
    return index;
  }

  return (letter, text) => {
    const index = indexes.get(letter) ?? build(letter);
    return index.get(`=${text}`) ?? index.get(`~${text.toLowerCase()}`);
  };
}

function searchedValues(entry: KeePassEntry, letter: string): (string | undefined)[] {
  if (letter === 'I') return [entry.uuid];
  if (letter !== 'O') return [entry.fields.get(FIELD_BY_LETTER.get(letter) ?? '')];
  return [...entry.fields].filter(([key]) => !STANDARD_FIELDS.includes(key)).map(([, value]) => value);
}
