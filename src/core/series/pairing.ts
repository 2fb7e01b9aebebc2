// Which row of a later file is which row of an earlier one. Tasks, marks and comparisons all go by this.
import type { AuditKind, ItemKind } from '../../shared/verdicts.ts';
import { countsRows } from '../store/compared-items.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { isMadeOfNames } from '../store/entries.ts';

/** What an entry, a card or an address is known by. A vault's password or card has its entry's names. */
export interface Pairable {
  kind: ItemKind | 'entry';
  key?: string | null;
  fingerprint: string;
  label: string;
  site?: string;
  username?: string;
  folder?: string;
  reference?: string | null;
  last4?: string | null;
  brand?: string | null;
  full_number?: number | null;
}

/** `isSure` is false where another row could as well have been the partner. */
export type Pair<Before, After = Before> = [
  before: Before | undefined,
  after: After | undefined,
  isSure?: boolean,
];

export interface PairingRules {
  kind: AuditKind;
  /** The columns of IDs that name a customer in both files, and so pair a card with the one that replaced it. */
  idColumns: ('label' | 'reference')[];
  sameKey: boolean;
  /** In a spot check, a row may be missing and another new. So a guess must not pair two different secrets. */
  isLaterWhole: boolean;
}

/** Rows that give the same text are the same row. Nothing is paired by an empty or missing one. */
type Identity = (row: Pairable) => string | null | undefined;

/** Null unless every part is there. */
function all(...parts: (string | null | undefined)[]): string | null {
  return parts.every(Boolean) ? parts.join('\0') : null;
}

const names: Identity = ({ kind, site, username, label }) =>
  site === undefined ? null : [kind, site, username, label].join('\n');
const namesInFolder: Identity = (row) => all(names(row), `/${row.folder}`);
const merchantIds: Identity = ({ label, reference }) =>
  label || reference ? `${label}\0${reference}` : null;

/** Surest first. An unchanged secret is paired before any other, so that a reordering cannot look like a fix. */
function roundsFor({ kind, idColumns }: PairingRules, ownKey: Identity): Identity[] {
  if (kind === 'emails') return [ownKey];
  if (kind === 'vault')
    return [
      (row) => all(ownKey(row), row.fingerprint),
      (row) => all(namesInFolder(row), row.fingerprint),
      (row) => all(names(row), row.fingerprint),
      ownKey,
      // One of the names has changed, as on a rename or a move to another password manager.
      (row) => row.site && all(row.kind, row.site, `@${row.username}`, row.fingerprint),
      (row) => (row.site === undefined ? null : all(row.kind, row.label, row.fingerprint)),
      namesInFolder,
      names,
      (row) => all(row.kind, row.site, row.username),
    ];
  return [
    (row) => all(merchantIds(row), row.fingerprint),
    ({ label, fingerprint }) => all(label, fingerprint),
    (row) => all(merchantIds(row), row.last4),
    ({ label, last4 }) => all(label, last4),
    ({ fingerprint }) => fingerprint,
    ({ reference, last4 }) => (idColumns.includes('reference') ? all(reference, last4) : null),
    ...idColumns.map(
      (column): Identity =>
        (row) =>
          row[column],
    ),
  ];
}

/** Namesakes with no ID are numbered in the file's order, so their keys pass from one to the next and pair nothing. */
function keysOfTheirOwn(rows: Pairable[]): Identity {
  const entryKey = (key: string): string => key.split(/[./]/, 1).join();
  const shared = new Set(rows.flatMap(({ key }) => (key && /^[^./]+\./.test(key) ? entryKey(key) : [])));
  return ({ key }) => (key && shared.size > 0 && shared.has(entryKey(key)) ? null : key);
}

function isSameEntry(before: Pairable, after: Pairable): boolean {
  if (before.folder === after.folder || before.fingerprint === after.fingerprint) return true;
  return before.key === after.key && !isMadeOfNames(before);
}

/** A card with no ID has only its last digits to go by, once it is truncated or under another data key. */
function mayBeSameCard(before: Pairable, after: Pairable, sameKey: boolean): boolean {
  const isComparable = sameKey && before.full_number === after.full_number && after.fingerprint !== '';
  const sameBrand = !before.brand || !after.brand || before.brand === after.brand;
  return !(before.label && after.label) && !isComparable && sameBrand;
}

/** Every row of either side is in exactly one pair. Of cards that end alike, the first in `after` is taken. */
export function pairRows<Before extends Pairable, After extends Pairable>(
  before: Before[],
  after: After[],
  rules: PairingRules,
): Pair<Before, After>[] {
  const pairs: Pair<Before, After>[] = [];
  let [oldRows, newRows] = [before, after];

  function pairBy(
    identityOf: Identity,
    choose: (olds: Before[], news: After[]) => Pair<Before, After>[],
  ): void {
    if (oldRows.length === 0 || newRows.length === 0) return;
    const waiting = Map.groupBy(oldRows, identityOf);
    const paired = new Set<Pairable | undefined>();
    for (const [identity, news] of Map.groupBy(newRows, identityOf)) {
      const olds = identity ? waiting.get(identity) : undefined;
      for (const pair of olds ? choose(olds, news) : []) {
        pairs.push(pair);
        paired.add(pair[0]).add(pair[1]);
      }
    }
    oldRows = oldRows.filter((row) => !paired.has(row));
    newRows = newRows.filter((row) => !paired.has(row));
  }

  function inOrder(olds: Before[], news: After[]): Pair<Before, After>[] {
    return news.slice(0, olds.length).flatMap((row, index): Pair<Before, After>[] => {
      const partner = olds[index] as Before;
      const isUnchanged = partner.fingerprint === row.fingerprint;
      const isSure =
        olds.length === news.length && (olds.length === 1 || isUnchanged) && isSameEntry(partner, row);
      return isSure || isUnchanged || rules.isLaterWhole ? [[partner, row, isSure]] : [];
    });
  }

  for (const identityOf of roundsFor(rules, keysOfTheirOwn([...before, ...after])))
    pairBy(identityOf, inOrder);
  if (rules.kind === 'cards')
    pairBy(
      ({ last4 }) => last4,
      (olds, news) =>
        olds.flatMap((old): Pair<Before, After>[] => {
          const index = news.findIndex((row) => mayBeSameCard(old, row, rules.sameKey));
          return index < 0 ? [] : [[old, news.splice(index, 1)[0], false]];
        }),
    );
  for (const row of oldRows) pairs.push([row, undefined]);
  for (const row of newRows) pairs.push([undefined, row]);
  return pairs;
}

/** `rows` are those of `after` that are to be paired. */
export function pairingRules(
  db: Db,
  before: StoredAudit | undefined,
  after: StoredAudit,
  rows: Pairable[],
): PairingRules {
  const namesCustomers = (column: 'label' | 'reference'): boolean =>
    rows.some((row) => row[column]) &&
    ![before ?? after, after].every(({ number }) => countsRows(db, number, column));
  return {
    kind: after.kind,
    idColumns: after.kind === 'cards' ? (['label', 'reference'] as const).filter(namesCustomers) : [],
    sameKey: before?.keyId === after.keyId,
    isLaterWhole: after.extent !== 'partial',
  };
}
