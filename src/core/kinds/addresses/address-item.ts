import { hash } from 'node:crypto';
import type { Notice } from '../../../shared/notice.ts';
import type { AddressValue } from '../../import/addresses/address-list.ts';
import { guessIn } from '../../import/text/garbled.ts';
import { holdsCardNumber } from '../../scrub.ts';
import { stableKey } from '../../store/marks.ts';
import { awaiting, unasked, type Plan, type PlannedItem } from '../parsed-input.ts';

type Address = Exclude<AddressValue, { form: 'none' }>;

export function addressHash(value: Address): string {
  return value.form === 'hash' ? value.hash : hash('sha256', value.address);
}

/** `notices` are those of its file. `withheld` keeps the address out of the database, and not out of the look-up. */
export function addressItem(
  place: Pick<PlannedItem, 'number' | 'row' | 'sheet' | 'line'> & { carried?: string; digest?: string },
  value: Address,
  plan: Plan,
  notices: Notice[],
  withheld = false,
): PlannedItem {
  const { number, row, sheet, line, carried, digest = addressHash(value) } = place;
  const fingerprint = plan.fingerprint('email', digest);
  const text = value.form === 'address' ? value.address : value.hash;
  const label = withheld || (value.form === 'address' && holdsCardNumber(text)) ? '' : text;
  return {
    number,
    row,
    sheet,
    line,
    ...(plan.skip.includes('emails')
      ? unasked('left-out')
      : awaiting({ kind: 'email', hash: digest, carried })),
    file: 0,
    kind: 'email',
    label,
    key: stableKey('email', label ? digest : fingerprint.toString('hex')),
    findings: [],
    guess: guessIn(text, notices),
    fingerprint,
  };
}
