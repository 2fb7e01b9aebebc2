import { FINDINGS } from '../../shared/verdicts.ts';
import type { Keys } from '../secrets/keys.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { readAddressLinks, readEntries } from '../store/entries.ts';
import { allItemRows } from '../store/item-pages.ts';
import { fromBits, type ItemRow } from '../store/item-rows.ts';
import { sealedLookups } from '../store/pending.ts';
import { awaiting, unasked, type Intake, type Lookup, type PlannedItem } from './intake.ts';
import { unsealLookup } from './sealed.ts';

/** A kept audit as the input of a new one: the same items and local findings, and every look-up afresh. */
export function keptIntake(db: Db, audit: StoredAudit, keys: Keys): Intake {
  // One read, so that an audit deleted meanwhile is not copied in part.
  const batch = db.transaction(() => {
    const lookups = new Map(
      sealedLookups(db, audit.number, 'all').map((row) => [row.number, unsealLookup(keys, audit.id, row)]),
    );
    return {
      items: Array.from(allItemRows(db, audit), (row) => replanned(row, lookups.get(row.number))),
      entries: readEntries(db, audit.number),
      links: readAddressLinks(db, audit.number),
    };
  })();
  return {
    kind: audit.kind,
    columns: null,
    batches: () => [batch],
    files: () => audit.files,
    notices: () => audit.inputNotices,
  };
}

function replanned(stored: ItemRow, lookup: Lookup | undefined): PlannedItem {
  const { number, file, row, kind, label, fingerprint, key, strength, weakness, meets } = stored;
  const wasAsked = stored.pending === 1 || stored.reason === null;
  return {
    ...(lookup ? awaiting(lookup) : unasked(wasAsked ? 'not-kept' : (stored.reason ?? 'not-kept'))),
    number,
    file,
    row,
    kind,
    label,
    fingerprint,
    key,
    findings: fromBits(FINDINGS, stored.findings),
    password:
      meets === null
        ? undefined
        : { strength, weakness, meets, reuseGroup: stored.reuse_group, similarGroup: stored.similar_group },
    card:
      stored.brand === null
        ? undefined
        : {
            brand: stored.brand,
            last4: stored.last4 ?? '',
            reference: stored.reference ?? '',
            full: stored.full_number === 1,
          },
  };
}
