import { cardFindings } from '../../../shared/findings.ts';
import type { CardRecord } from './card-list.ts';
import { readCardValue } from './card-value.ts';
import { isExpired } from './expiry.ts';

/** A card that stands alone, such as an item in a vault export. */
export function cardRecord(card: { number: string; expiry?: string }, today: Date): CardRecord {
  const { value, isFromTrack = false, digitsShown = 0 } = readCardValue(card.number);
  const findings = cardFindings({
    digits: value.form === 'full' ? value.digits : '',
    isExpired: isExpired(card.expiry ?? '', today),
    isReconstructed: false,
    hasSensitiveData: isFromTrack,
    hasStrayNumber: false,
    digitsShown,
  });
  return { id: '', reference: '', value, findings };
}
