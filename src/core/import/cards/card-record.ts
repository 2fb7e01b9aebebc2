import type { CardRecord } from './card-list.ts';
import { readCardValue } from './card-value.ts';
import { isExpired } from './expiry.ts';

/** A card that stands alone, such as an item in a vault export. */
export function cardRecord(card: { number: string; expiry?: string }, today: Date): CardRecord {
  const { value, findings } = readCardValue(card.number);
  if (card.expiry && isExpired(card.expiry, today)) findings.push('expired');
  return { id: '', reference: '', value, findings };
}
