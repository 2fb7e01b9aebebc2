import { MALFORMED } from '../../json.ts';

// Readers for parsed JSON of any shape. An absent value is `undefined`. A path through a value of the wrong
// type gives `MALFORMED`, which is blank as a label and a problem as a password.

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !(Symbol.iterator in value);
}

export function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

export function isBlank(value: unknown): value is undefined | null | '' {
  return value === undefined || value === null || value === '';
}

export function at(value: unknown, ...path: string[]): unknown {
  let current = value;
  for (const key of path) {
    if (current === undefined || current === null) return undefined;
    if (!isRecord(current)) return MALFORMED;
    current = key in current ? current[key] : inOtherCase(current, key);
  }
  return current ?? undefined;
}

/** Converters and older releases write `Password` for `password`. */
function inOtherCase(record: Record<string, unknown>, key: string): unknown {
  for (const name in record) {
    if (isSameName(name, key)) return record[name];
  }
  return undefined;
}

function isSameName(one: string, other: string): boolean {
  return one.length === other.length && one.toLowerCase() === other.toLowerCase();
}

/** The members of the list at `path`, lazily. A lone value counts as a list of one. */
export function each(value: unknown, ...path: string[]): Iterable<unknown> {
  const found = at(value, ...path);
  if (isBlank(found)) return [];
  return isList(found) ? found : [found];
}

export function list(value: unknown, ...path: string[]): unknown[] {
  return [...each(value, ...path)];
}

export function text(value: unknown, ...path: string[]): string {
  const found = at(value, ...path);
  if (typeof found === 'number') return String(found);
  return typeof found === 'string' ? found : '';
}

export function flag(value: unknown, ...path: string[]): boolean {
  const found = at(value, ...path);
  return found === true || found === 1 || found === 'true' || found === '1' || found === 'Y';
}

/** `path` of each member whose `key` is one of `wanted`. A member that is not an object could be any. */
export function pick(members: unknown[], key: string, wanted: string[], ...path: string[]): unknown[] {
  const isWanted = (found: string): boolean => wanted.some((name) => isSameName(name, found));
  return members
    .filter((member) => at(member, key) === MALFORMED || isWanted(text(member, key)))
    .map((member) => at(member, ...path));
}

/** Whether one of the first members passes, so that a malformed first item does not hide the format. */
export function startsWithAny(members: Iterable<unknown>, test: (member: unknown) => boolean): boolean {
  return Iterator.from(members).take(100).some(test);
}
