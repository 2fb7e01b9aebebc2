import { PRIORITY_WORDS, type Item } from '../../shared/items.ts';
import { isInForce } from '../../shared/marks.ts';
import { rankAddress } from './addresses/advice.ts';
import { rankCard } from './cards/advice.ts';
import type { Ranking } from './ranking.ts';

/** For an item that no entry stands for. */
export function rankingOf(item: Item): Ranking {
  return item.kind === 'card' ? rankCard(item) : rankAddress(item);
}

/** Most urgent first, and otherwise in the order given. What has a decision in force comes last. */
export function byRank<Row>(rows: Row[], itemOf: (row: Row) => Item): Row[] {
  return rows
    .map((row) => ({ row, points: isInForce(itemOf(row).decision) ? 0 : rankingOf(itemOf(row)).points }))
    .sort((first, second) => second.points - first.points)
    .map(({ row }) => row);
}

/** Empty under a decision in force, so that whoever picks out "Fix now" gets only what is open. */
export function openPriority(item: Item): string {
  return isInForce(item.decision) ? '' : PRIORITY_WORDS[rankingOf(item).priority];
}
