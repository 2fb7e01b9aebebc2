import { LIMITS } from '../limits.ts';
import { nestedTooDeeply } from '../refusals.ts';
import { holdsCardData } from './cell-search.ts';
import { kindOfName, type NameKind } from './column-names.ts';
import { cardShape } from './column-profile.ts';

/** A dotted path of keys, without list positions. */
export interface KeyPath {
  name: string;
  kind?: NameKind;
  children: Map<string, KeyPath>;
  /** Its column, once the sample has shown a value there. */
  index?: number;
}

export interface Field {
  path: KeyPath;
  text: string;
}

interface List {
  path: KeyPath;
  items: unknown[];
  /** Where the list is an object keyed by ID. */
  keys?: string[];
  depth: number;
}

/** Bounds what a file with ever new keys can make us remember. */
const MOST_KEYS_REMEMBERED = 500;
const CARD_KINDS = new Set<NameKind | undefined>(['number', 'first8', 'last4']);

export function rootPath(): KeyPath {
  return { name: '', children: new Map() };
}

/** A row for each card in `value`, with the fields of the objects around it; one row if it has no list of cards. */
export function* jsonRows(value: unknown, path: KeyPath, outer: Field[] = [], depth = 0): Generator<Field[]> {
  const fields = [...outer];
  const lists: List[] = [];
  const isTableRow = Array.isArray(value) && depth > 0 && !value.some(isObject);
  gather(isTableRow ? Object.fromEntries(value.entries()) : value, path, fields, lists, depth);
  const cardLists = new Set(
    lists.filter((list) => list.items.length > 0 && holdsCard(list.items, list.path, depth)),
  );
  const hasOwnCard = cardLists.size > 0 && fields.slice(outer.length).some(isCardNumber);
  if (cardLists.size === 0 || hasOwnCard) yield fields;
  const shared = hasOwnCard ? fields.filter((field) => !isCardNumber(field)) : fields;
  // Any other list makes a row only to account for a number or a code in its text.
  for (const list of lists) {
    if (list.items.length === 0 || list.path.kind === 'transaction' || cardLists.has(list)) continue;
    const text = JSON.stringify({ [list.path.name]: list.items });
    if (holdsCardData(text))
      yield [...shared.filter(({ path }) => path.kind?.match(/id$/i)), { path: list.path, text }];
  }
  for (const list of cardLists) {
    for (const [position, item] of list.items.entries()) {
      const key = list.keys?.[position];
      const around = key === undefined ? shared : [...shared, { path: childOf(list.path, 'id'), text: key }];
      yield* jsonRows(item, list.path, around, list.depth + 1);
    }
  }
}

function isCardNumber({ path, text }: Field): boolean {
  return (!path.kind || path.kind === 'number' || path.kind === 'maybeNumber') && cardShape(text) === 'whole';
}

function gather(value: unknown, path: KeyPath, fields: Field[], lists: List[], depth: number): void {
  if (depth > LIMITS.nesting) throw nestedTooDeeply();
  if (Array.isArray(value)) lists.push({ path, items: value, depth });
  else if (isObject(value)) {
    const keys = Object.keys(value);
    if (isKeyedById(keys, path)) lists.push({ path, items: Object.values(value), keys, depth });
    else for (const key of keys) gather(value[key], childOf(path, key), fields, lists, depth + 1);
  } else if (typeof value === 'string' || typeof value === 'number')
    fields.push({ path, text: String(value) });
}

function isKeyedById(keys: string[], path: KeyPath): boolean {
  return (
    keys.length > 1 && keys[0] !== '0' && keys.every((key) => /\d/.test(key) && !childOf(path, key).kind)
  );
}

/** Whether a list is of cards, and so makes rows. One of addresses or invoices does not. */
function holdsCard(value: unknown, path: KeyPath, depth: number): boolean {
  if (depth > LIMITS.nesting) throw nestedTooDeeply();
  if (path.kind === 'transaction') return false;
  if (CARD_KINDS.has(path.kind) || /cards$/i.test(path.name)) return true;
  if (Array.isArray(value)) return value.some((item) => holdsCard(item, path, depth + 1));
  if (isObject(value))
    return Object.keys(value).some((key) => holdsCard(value[key], childOf(path, key), depth + 1));
  return (typeof value === 'string' || typeof value === 'number') && cardShape(String(value)) !== undefined;
}

function childOf(parent: KeyPath, key: string): KeyPath {
  let child = parent.children.get(key);
  if (!child) {
    const name = parent.name === '' ? key : `${parent.name}.${key}`;
    child = { name, kind: kindOfName(name), children: new Map() };
    if (parent.children.size < MOST_KEYS_REMEMBERED) parent.children.set(key, child);
  }
  return child;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
