import { CHANGE_KINDS, type Change, type Comparison } from '../../../shared/changes.ts';
import { UserError } from '../../../shared/errors.ts';
import type { StoredAudit } from '../../store/audits.ts';
import { VERDICTS } from '../../../shared/verdicts.ts';
import { comparedItems, type ComparedItem } from '../../store/compared-items.ts';
import type { Db } from '../../store/database.ts';
import { labelOf, verdictOf } from '../../store/item-rows.ts';
import { SERVICE_CHANGED } from '../../sources/service/lookups/session.ts';
import { judgeChange, type Footing } from './judge-change.ts';
import { pairItems } from './pairing.ts';

const CAVEATS: Record<keyof Footing, string> = {
  sameKey: 'The audits used different data keys, so no change of password or card can be shown.',
  sameService: 'The audits were not answered by the same service, so a match that is gone proves nothing.',
  sameCorpus:
    'The audits did not use the same local corpus, so a match from a corpus cannot be shown as fixed.',
  sameRange: 'The audits asked about addresses over different date ranges.',
  oldIsWhole: 'The earlier audit did not read its whole file.',
  newIsWhole: 'The later audit did not read its whole file.',
};

export function compareAudits(
  db: Db,
  before: StoredAudit,
  after: StoredAudit,
): Comparison & { changes: Change[] } {
  if (before.kind !== after.kind) {
    throw new UserError(
      'different-kinds',
      'The two audits are of different kinds.',
      'Compare a vault with a vault, cards with cards, or addresses with addresses.',
    );
  }
  const footing = footingOf(before, after);
  const itemsOf = (audit: StoredAudit, other: StoredAudit): ComparedItem[] =>
    comparedItems(db, audit.number, audit.kind === 'cards' ? other.number : undefined);

  const changes: Change[] = [];
  for (const pair of pairItems(after.kind, itemsOf(before, after), itemsOf(after, before))) {
    const judgement = judgeChange(pair, footing);
    const item = pair[1] ?? pair[0];
    if (judgement && item)
      changes.push({
        label: labelOf(item),
        kind: item.kind,
        ...judgement,
        before: sideOf(pair[0]),
        after: sideOf(pair[1]),
      });
  }
  const position = (change: Change): number => (change.after ?? change.before)?.number ?? 0;
  const severity = (change: Change): number =>
    VERDICTS.indexOf((change.after ?? change.before)?.verdict ?? 'skipped');
  changes.sort(
    (first, second) =>
      CHANGE_KINDS.indexOf(first.change) - CHANGE_KINDS.indexOf(second.change) ||
      severity(first) - severity(second) ||
      position(first) - position(second),
  );

  const counts = Object.fromEntries(CHANGE_KINDS.map((kind) => [kind, 0])) as Comparison['counts'];
  for (const { change } of changes) counts[change]++;
  const caveats = (Object.keys(CAVEATS) as (keyof Footing)[])
    .filter((name) => !footing[name])
    .map((name) => CAVEATS[name]);
  return { oldId: before.id, newId: after.id, demo: before.demo || after.demo, counts, caveats, changes };
}

function sideOf(item: ComparedItem | undefined): Change['before'] {
  return item ? { number: item.number, row: item.row, verdict: verdictOf(item.verdict) } : null;
}

function footingOf(before: StoredAudit, after: StoredAudit): Footing {
  const hadOneService = [before, after].every(
    ({ sourceNotices }) => !sourceNotices.some(({ code }) => code === SERVICE_CHANGED.code),
  );
  return {
    sameKey: before.keyId === after.keyId,
    // The sandbox is one source, whichever port it was given.
    sameService:
      before.demo === after.demo && (before.demo || (hadOneService && before.service === after.service)),
    // A later download of the same corpus has only grown. A smaller one may be a subset.
    sameCorpus:
      before.corpus?.name === after.corpus?.name &&
      (after.corpus?.estimatedHashes ?? 0) >= (before.corpus?.estimatedHashes ?? 0) * 0.95,
    sameRange: before.range.since === after.range.since && before.range.until === after.range.until,
    oldIsWhole: before.imported,
    newIsWhole: after.imported,
  };
}
