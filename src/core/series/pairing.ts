// Which row of a later file is which row of an earlier one. Tasks, marks and comparisons all go by this.
import type { AuditKind } from '../../shared/verdicts.ts';
import type { IdColumn, Identity, Pairable, Round } from '../kinds/identity.ts';
import { KINDS } from '../kinds/index.ts';
import { countsRows } from '../store/compared-items.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { isMadeOfNames } from '../store/entries.ts';

export type { Pairable };

/** `isSure` is false where another row could as well have been the partner. */
export type Pair<Before, After = Before> = [
  before: Before | undefined,
  after: After | undefined,
  isSure?: boolean,
];

export interface PairingRules {
  kind: AuditKind;
  /** The columns of IDs that name a customer in both files, and so pair a card with the one that replaced it. */
  idColumns: IdColumn[];
  sameKey: boolean;
  /** In a spot check, a row may be missing and another new. So a guess must not pair two different secrets. */
  isLaterWhole: boolean;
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

/** A row whose secret could not be read may hold the old one, so it is paired ahead of a row that shows a change. */
function unreadFirst<Row extends Pairable>(rows: Row[]): Row[] {
  return rows.toSorted((one, other) => Number(one.fingerprint !== '') - Number(other.fingerprint !== ''));
}

/** Every row of either side is in exactly one pair. Of cards that end alike, the first in `after` is taken. */
export function pairRows<Before extends Pairable, After extends Pairable>(
  before: Before[],
  after: After[],
  rules: PairingRules,
): Pair<Before, After>[] {
  const pairs: Pair<Before, After>[] = [];
  let [oldRows, newRows] = [before, after];

  function pairBy(round: Round, choose: (olds: Before[], news: After[]) => Pair<Before, After>[]): void {
    if (oldRows.length === 0 || newRows.length === 0) return;
    const [ofEarlier, ofLater] = Array.isArray(round) ? round : [round, round];
    const waiting = Map.groupBy(oldRows, ofEarlier);
    const paired = new Set<Pairable | undefined>();
    for (const [identity, news] of Map.groupBy(newRows, ofLater)) {
      const olds = identity ? waiting.get(identity) : undefined;
      for (const pair of olds ? choose(olds, news) : []) {
        pairs.push(pair);
        paired.add(pair[0]).add(pair[1]);
      }
    }
    oldRows = oldRows.filter((row) => !paired.has(row));
    newRows = newRows.filter((row) => !paired.has(row));
  }

  function inOrder(earlier: Before[], later: After[]): Pair<Before, After>[] {
    const [olds, news] = [unreadFirst(earlier), unreadFirst(later)];
    return news.slice(0, olds.length).flatMap((row, index): Pair<Before, After>[] => {
      const partner = olds[index] as Before;
      const isUnchanged = partner.fingerprint === row.fingerprint;
      const isSure =
        olds.length === news.length && (olds.length === 1 || isUnchanged) && isSameEntry(partner, row);
      return isSure || isUnchanged || rules.isLaterWhole ? [[partner, row, isSure]] : [];
    });
  }

  const { identities } = KINDS[rules.kind];
  const { lastResort } = identities;
  for (const round of identities.rounds(keysOfTheirOwn([...before, ...after]), rules.idColumns))
    pairBy(round, inOrder);
  if (lastResort)
    pairBy(lastResort.identity, (olds, news) =>
      olds.flatMap((old): Pair<Before, After>[] => {
        const index = news.findIndex((row) => lastResort.mayBeSame(old, row, rules.sameKey));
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
  const namesCustomers = (column: IdColumn): boolean =>
    rows.some((row) => row[column]) &&
    ![before ?? after, after].every(({ number }) => countsRows(db, number, column));
  return {
    kind: after.kind,
    idColumns: KINDS[after.kind].identities.idColumns.filter(namesCustomers),
    sameKey: before?.keyId === after.keyId,
    isLaterWhole: after.extent !== 'partial',
  };
}
