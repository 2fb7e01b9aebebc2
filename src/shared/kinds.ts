// What each kind of audit holds, takes and is called. Each one's reading and advice are in core/kinds.
import type { Subject } from './tasks.ts';
import type { AuditKind, ItemKind } from './verdicts.ts';

type Noun = [one: string, many: string];

/** A list of an audit's rows, each with its task. */
export interface RowTable {
  /** What a view gives as its `kind` to ask for this table. An audit's main table needs none. */
  kind?: 'email' | 'card';
  /** Its rows are a vault's entries, each with any number of items. Otherwise each row is one item. */
  isEntry: boolean;
  items: [ItemKind, ...ItemKind[]];
  /** Those of its tasks. The first is that of an ordinary row. */
  subjects: [Subject, ...Subject[]];
  name: string;
  /** Heads the column of labels. */
  label: string;
  search: string;
}

/** What only some kinds of audit can be given or can give. */
type KindOption =
  | 'manager'
  | 'key-file'
  | 'paste'
  | 'several-files'
  | 'carry'
  | 'date-range'
  | 'keep'
  | 'site-lists'
  | 'folders'
  | 'action-list';

interface KindFacts {
  name: string;
  /** What a file of this kind is read as. */
  contents: string;
  /** The column that a table cannot be read without, to follow "Choose the column with". */
  mainColumn: string;
  /** A row of its input. */
  row: Noun;
  /** A row of its main table. */
  tableRow: Noun;
  /** What a task is about. */
  task: Noun;
  /** How a report names its rows. */
  namedBy: string;
  /** What comes next once every task is marked done. */
  afterDone: string;
  /** The kinds of item that it can hold. The first is what it is about. */
  items: [ItemKind, ...ItemKind[]];
  /** Every item is in exactly one of these. Only the first table's tasks count towards what is open. */
  tables: [RowTable, ...RowTable[]];
  /** The tables that the window offers beside the main one. */
  parts: (RowTable & { kind: 'email' | 'card' })[];
  options: KindOption[];
  /** What the user may leave out. */
  skippable: Skippable[];
}

/** `short-cards` have under 16 digits, so 8 of them is more than PCI DSS lets a merchant store. */
export const SKIPPABLE = ['emails', 'cards', 'short-cards'] as const;
export type Skippable = (typeof SKIPPABLE)[number];

const ENTRIES: RowTable = {
  isEntry: true,
  items: ['password', 'card'],
  subjects: ['login'],
  name: 'Entries',
  label: 'Entry',
  search: 'Search entries',
};
const ADDRESSES: RowTable = {
  isEntry: false,
  items: ['email'],
  subjects: ['address'],
  name: 'Addresses',
  label: 'Address',
  search: 'Search addresses',
};
const CARDS: RowTable = {
  isEntry: false,
  items: ['card'],
  subjects: ['card', 'file'],
  name: 'Cards',
  label: 'Your ID',
  search: 'Search by ID or last 4',
};
/** Their tasks are evidence against the vault's logins, and are not counted again. */
const VAULT_ADDRESSES = { ...ADDRESSES, kind: 'email' as const };

export const KIND_FACTS: Record<AuditKind, KindFacts> = {
  vault: {
    name: 'Vault',
    contents: 'Passwords',
    mainColumn: 'the passwords',
    row: ['entry', 'entries'],
    tableRow: ['entry', 'entries'],
    task: ['login', 'logins'],
    namedBy: 'with usernames, sites and owners',
    afterDone: 'Check again, to confirm that the passwords have changed.',
    items: ['password', 'email', 'card'],
    tables: [ENTRIES, VAULT_ADDRESSES],
    // A vault's cards are listed as the entries that hold them.
    parts: [VAULT_ADDRESSES, { ...ENTRIES, kind: 'card', items: ['card'], name: 'Cards' }],
    options: ['manager', 'key-file', 'keep', 'site-lists', 'folders'],
    skippable: [...SKIPPABLE],
  },
  cards: {
    name: 'Cards',
    contents: 'Payment cards',
    mainColumn: 'the card numbers, or those with the first 8 and last 4 digits',
    row: ['row', 'rows'],
    tableRow: ['card', 'cards'],
    task: ['card', 'cards'],
    namedBy: "by your customers' IDs and last four digits",
    afterDone: 'The next file shows which cards have been replaced.',
    items: ['card'],
    tables: [CARDS],
    parts: [],
    options: ['paste', 'several-files', 'carry', 'action-list'],
    skippable: ['short-cards'],
  },
  emails: {
    name: 'Addresses',
    contents: 'Email addresses',
    mainColumn: 'the addresses',
    row: ['row', 'rows'],
    tableRow: ['address', 'addresses'],
    task: ['address', 'addresses'],
    namedBy: 'in full',
    afterDone: 'An address comes back only if it is found in another exposure.',
    items: ['email'],
    tables: [ADDRESSES],
    parts: [],
    options: ['paste', 'carry', 'date-range', 'keep'],
    skippable: [],
  },
};

export function takes(kind: AuditKind | undefined, option: KindOption): boolean {
  return kind !== undefined && KIND_FACTS[kind].options.includes(option);
}

export function canHold(kind: AuditKind, item: ItemKind): boolean {
  return KIND_FACTS[kind].items.includes(item);
}

/** The table that a view asks for, or else the audit's main one. */
export function tableOf(kind: AuditKind, asked?: RowTable['kind']): RowTable {
  const { tables, parts } = KIND_FACTS[kind];
  return parts.find((part) => part.kind === asked) ?? tables[0];
}

/** The table in which an item of this kind has its row. */
export function tableHolding(kind: AuditKind, item: ItemKind): RowTable {
  const { tables } = KIND_FACTS[kind];
  return tables.find(({ items }) => items.includes(item)) ?? tables[0];
}

/** The table whose rows are single cards or addresses. Every kind has one. */
export function itemTable(kind: AuditKind): RowTable {
  const { tables } = KIND_FACTS[kind];
  return tables.find(({ isEntry }) => !isEntry) ?? tables[0];
}

/** Whether its sites are checked against the lists. The samples' sites are invented, and trying them must use no network. */
export function hasSites({ kind, sample }: { kind: AuditKind; sample: boolean }): boolean {
  return takes(kind, 'site-lists') && !sample;
}
