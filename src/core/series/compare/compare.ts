import {
  CHANGE_KINDS,
  countChanges,
  namingExposures,
  type Change,
  type Comparison,
} from '../../../shared/changes.ts';
import { UserError } from '../../../shared/errors.ts';
import { answeringSources, SOURCE_NAMES, type SourceId } from '../../../shared/source-use.ts';
import type { StoredAudit } from '../../store/audits.ts';
import { worstFirst, type Verdict } from '../../../shared/verdicts.ts';
import { KINDS } from '../../kinds/index.ts';
import { unreadableTest, type ComparedItem } from '../../store/compared-items.ts';
import type { Db } from '../../store/database.ts';
import { readAuditExposures } from '../../store/exposures.ts';
import { exposureIdsOf, labelOf, verdictOf } from '../../store/item-rows.ts';
import { byTime } from '../history.ts';
import { gainedExposures, judgeChange, type Comparability, type ItemPair } from './judge-change.ts';
import { pairingRules, pairRows } from '../pairing.ts';

const CAVEATS: Record<Exclude<keyof Comparability, 'sameSources' | 'mayBeUnreadable'>, string> = {
  sameKey: 'The audits used different data keys, so no change of password or card can be shown.',
  sameRange: 'The audits asked about addresses over different date ranges.',
  oldIsWhole: 'The earlier audit did not read its whole file.',
  newIsWhole: 'The later audit did not read its whole file.',
  newIsAll: 'The later file is a spot check, so it cannot show that a row is gone.',
};

const SWAPPED =
  'The later audit was given first, so the two were put in order of time. A re-check counts from when its export was read.';
const ROW_NUMBERS =
  "The files' IDs only count their rows, so a card cannot be shown to have replaced another.";

/** The audits may come in either order. With `isNameless`, no change names an exposure. */
export function compareAudits(
  db: Db,
  first: StoredAudit,
  second: StoredAudit,
  isNameless = false,
): Comparison & { changes: Change[] } {
  const swapped = byTime(first, second) > 0;
  const [before, after] = swapped ? [second, first] : [first, second];
  if (before.kind !== after.kind) {
    throw new UserError(
      'different-kinds',
      'The two audits are of different kinds.',
      'Compare a vault with a vault, cards with cards, or addresses with addresses.',
    );
  }
  const [oldItems = [], newItems = []] = KINDS[after.kind].itemsToCompare(db, [before.number, after.number]);
  const comparability = comparabilityOf(db, before, after);
  const rules = pairingRules(db, before, after, newItems);
  const idsCountRows =
    rules.idColumns.length === 0 &&
    KINDS[after.kind].identities.idColumns.some((column) => newItems.some((item) => item[column]));
  const titles = new Map(readAuditExposures(db, after.number).map(({ id, record }) => [id, record?.title]));

  const changes: Change[] = [];
  for (const [older, newer] of pairRows(oldItems, newItems, rules)) {
    const pair: ItemPair = [older, newer];
    const judgement = judgeChange(pair, comparability);
    const item = pair[1] ?? pair[0];
    if (!judgement || !item) continue;
    const gained = gainedExposures(pair);
    // A card that replaces another can be in the very same exposure.
    const exposureIds = judgement.change !== 'new' ? [] : gained.length > 0 ? gained : exposureIdsOf(item);
    changes.push({
      label: labelOf(item),
      kind: item.kind,
      change: judgement.change,
      why: namingExposures(judgement.why, isNameless ? [] : exposureIds.map((id) => titles.get(id) ?? id)),
      exposureIds,
      before: sideOf(pair[0]),
      after: sideOf(pair[1]),
    });
  }
  const position = (change: Change): number => (change.after ?? change.before)?.number ?? 0;
  const verdict = (change: Change): Verdict => (change.after ?? change.before)?.verdict ?? 'skipped';
  changes.sort(
    (first, second) =>
      CHANGE_KINDS.indexOf(first.change) - CHANGE_KINDS.indexOf(second.change) ||
      worstFirst(verdict(first), verdict(second)) ||
      position(first) - position(second),
  );

  const caveats = (Object.keys(CAVEATS) as (keyof typeof CAVEATS)[])
    .filter((name) => !comparability[name])
    .map((name) => CAVEATS[name]);
  for (const id of new Set([before, after].flatMap(answeringSources).map((use) => use.id))) {
    if (!comparability.sameSources.includes(id))
      caveats.push(
        `${SOURCE_NAMES[id]}: the audits were not both answered by the same one, so a match from it that is gone proves nothing.`,
      );
  }
  if (idsCountRows) caveats.push(ROW_NUMBERS);
  if (swapped) caveats.unshift(SWAPPED);
  return {
    oldId: before.id,
    newId: after.id,
    demo: before.demo || after.demo,
    ...countChanges(changes),
    caveats,
    changes,
  };
}

function sideOf(item: ComparedItem | undefined): Change['before'] {
  return item ? { number: item.number, row: item.row, verdict: verdictOf(item.verdict) } : null;
}

function sameSources(before: StoredAudit, after: StoredAudit): SourceId[] {
  const [earlier, later] = [answeringSources(before), answeringSources(after)];
  return later
    .map(({ id }) => id)
    .filter((id) => {
      const [first, ...others] = [...earlier, ...later].filter((use) => use.id === id);
      if (!first || !earlier.includes(first)) return false;
      return others.every(({ location, estimatedHashes }) => {
        const isSamePlace = location === first.location;
        // A later download of the same corpus has only grown. A smaller one may be a subset.
        if (estimatedHashes !== undefined)
          return isSamePlace && estimatedHashes >= (first.estimatedHashes ?? 0) * 0.95;
        // The sandbox is one source, whichever port it was given.
        return before.demo === after.demo && (before.demo || isSamePlace);
      });
    });
}

function comparabilityOf(db: Db, before: StoredAudit, after: StoredAudit): Comparability {
  return {
    sameKey: before.keyId === after.keyId,
    sameSources: sameSources(before, after),
    sameRange: before.range.since === after.range.since && before.range.until === after.range.until,
    oldIsWhole: before.imported,
    newIsWhole: after.imported,
    newIsAll: after.extent !== 'partial' || after.firstAudit === before.firstAudit,
    mayBeUnreadable: unreadableTest(db, after.number, before.number),
  };
}
