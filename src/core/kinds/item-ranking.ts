import type { Item } from '../../shared/items.ts';
import { rankAddress } from './addresses/advice.ts';
import { rankCard } from './cards/advice.ts';
import type { Ranking } from './ranking.ts';

/** For an item that no entry stands for. */
export function rankingOf(item: Item): Ranking {
  return item.kind === 'card' ? rankCard(item) : rankAddress(item);
}

/** Most urgent first, and otherwise in the order given. */
export function byRank(items: Item[]): Item[] {
  return items
    .map((item) => ({ item, points: rankingOf(item).points }))
    .sort((first, second) => second.points - first.points)
    .map(({ item }) => item);
}
