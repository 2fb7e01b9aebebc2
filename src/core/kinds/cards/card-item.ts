import type { CardRecord, CardValue } from '../../import/cards/card-list.ts';
import { PREFIX_LENGTH, truncatedTail, wholeTail } from './card-tails.ts';
import { unasked, type CardLookup, type Place, type Plan, type PlannedItem } from '../parsed-input.ts';

type Checkable = Exclude<CardValue, { form: 'none' }>;

const USUAL_LENGTH = 16;
const SHORT_BRANDS = ['American Express', 'Diners Club'];

/** A truncated number's length is unknown, so its brand decides. */
function isShort(value: Checkable): boolean {
  return value.form === 'full' ? value.digits.length < USUAL_LENGTH : SHORT_BRANDS.includes(value.brand);
}

/** A card from a card file or a vault. `record.reference` must be safe to store. */
export function cardItem(place: Place, record: CardRecord, plan: Plan): PlannedItem {
  const { value, findings, reference } = record;
  const full = value.form === 'full';
  // Written out field by field: this runs for every row of a huge file, and spreading is slow.
  const item: PlannedItem = {
    number: place.number,
    file: place.file,
    row: place.row,
    sheet: place.sheet,
    line: place.line,
    label: place.label,
    key: place.key,
    kind: 'card',
    verdict: 'not-checked',
    reason: 'interrupted',
    findings,
    fingerprint: null,
    lookup: null,
    isShortCard: false,
    digits: undefined,
    card: {
      brand: value.form === 'none' ? '' : value.brand,
      last4: full ? value.digits.slice(-4) : (value.last4 ?? ''),
      reference,
      full,
    },
  };
  if (plan.skip.includes('cards')) return { ...item, ...unasked('left-out'), findings: [] };
  if (value.form === 'none') return Object.assign(item, unasked(value.reason));

  item.isShortCard = isShort(value);
  if (item.isShortCard && plan.skip.includes('short-cards')) item.reason = 'left-out';
  else item.lookup = cardLookup(value, record);
  const digits = full ? value.digits : `${value.first8}*${value.last4}`;
  if (item.lookup && plan.defersCardFingerprints) item.digits = digits;
  else item.fingerprint = plan.fingerprint('card', digits);
  return item;
}

function cardLookup(value: Checkable, { expiry, carried }: CardRecord): CardLookup {
  return value.form === 'full'
    ? {
        kind: 'card',
        prefix: value.digits.slice(0, PREFIX_LENGTH),
        tail: wholeTail(value.digits),
        expiry,
        carried,
      }
    : { kind: 'card', prefix: value.first8, tail: truncatedTail(value.last4), expiry, carried };
}
