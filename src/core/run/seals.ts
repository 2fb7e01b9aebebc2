// Look-ups are stored only as ciphertext, each tied to its audit and item.

import { UserError } from '../../shared/errors.ts';
import { decodeLookup, encodeLookup, SEAL_VERSION } from '../kinds/lookups.ts';
import type { Keys } from '../secrets/keys.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { lastItemNumber, sealedLookups, sealedWriter } from '../store/pending.ts';
import { ROWS_PER_BATCH, type Lookup } from '../kinds/parsed-input.ts';
import { redactJson } from '../store/person-rows.ts';

/** Saves nothing without a lasting key. */
export function sealWriter(
  db: Db,
  audit: Pick<StoredAudit, 'id' | 'number'>,
  keys: Keys,
): (item: number, lookup: Lookup) => void {
  const write = sealedWriter(db, audit.number, SEAL_VERSION);
  return (item, lookup) => {
    const bytes = keys.lasting && encodeLookup(lookup);
    if (bytes) write(item, keys.seal(bytes, `${audit.id}:${item}`));
  };
}

/** Unseals an audit's look-ups, by item number. */
export function readSeals(
  db: Db,
  audit: StoredAudit,
  keys: Keys,
  which: 'pending' | 'all',
  items: [first: number, last: number] = [1, Infinity],
): Map<number, Lookup> {
  const lookups = new Map<number, Lookup>();
  for (const { number, kind, version, sealed } of sealedLookups(db, audit.number, which, items)) {
    if (version > SEAL_VERSION) {
      throw new UserError(
        'seal-newer',
        "The audit's look-ups were sealed by a newer release of Exposure Audit.",
        'Update Exposure Audit. Nothing was changed.',
      );
    }
    const bytes = keys.unseal(sealed, `${audit.id}:${number}`);
    const lookup = bytes && decodeLookup(kind, bytes);
    if (!lookup) {
      throw new UserError(
        'seal-broken',
        "The audit's sealed look-ups are damaged.",
        'Nothing was changed. Audit the file again.',
      );
    }
    lookups.set(number, lookup);
  }
  return lookups;
}

/** The sealed look-ups whose carried cells `redact` would change, by item number, as they would then be. */
export function redactedSeals(
  db: Db,
  audit: StoredAudit,
  keys: Keys,
  redact: (text: string) => string,
): [number, Lookup][] {
  if (!audit.carry || audit.keyId !== keys.id || !(audit.kept || audit.sealedPending > 0)) return [];
  const found: [number, Lookup][] = [];
  const last = lastItemNumber(db, audit.number);
  for (let first = 1; first <= last; first += ROWS_PER_BATCH)
    for (const [item, lookup] of readSeals(db, audit, keys, 'all', [first, first + ROWS_PER_BATCH - 1])) {
      if (lookup.kind !== 'email' || !lookup.carried) continue;
      const carried = redactJson(lookup.carried, redact);
      if (carried !== lookup.carried) found.push([item, { ...lookup, carried }]);
    }
  return found;
}

export function requireSameKey(audit: StoredAudit, keys: Keys): void {
  if (audit.keyId === keys.id) return;
  throw new UserError(
    'data-key-changed',
    keys.lasting
      ? 'This audit was made under another data key.'
      : "This audit's data key is out of reach: the keychain is locked or missing, and EXPOSURE_AUDIT_DATA_KEY is not set.",
    'Restore that key and try again, or audit the file afresh. Nothing was changed, and its results and reports still open.',
  );
}
