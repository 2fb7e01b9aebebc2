import type { AuditSummary } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { findingsFromBits } from '../../shared/findings.ts';
import { KIND_FACTS, takes } from '../../shared/kinds.ts';
import type { Access, RunOptions } from '../engine-inputs.ts';
import { deriveKeys, type Keys } from '../secrets/keys.ts';
import type { StoreWithSources } from '../sources/source.ts';
import { findAudit, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { readAddressLinks, readEntries } from '../store/entries.ts';
import { itemPage, type ItemPageRow } from '../store/item-pages.ts';
import { chooseSources } from './choose-sources.ts';
import {
  awaiting,
  ROWS_PER_BATCH,
  unasked,
  type ParsedInput,
  type Lookup,
  type PlannedItem,
} from '../kinds/parsed-input.ts';
import { readSeals, requireSameKey } from './seals.ts';
import { hasSent } from '../series/origin.ts';
import { auditName } from '../series/names.ts';
import { createMeter } from '../progress.ts';
import { startAudit } from './start-audit.ts';
import { summaryOf } from '../series/summary.ts';

/** Looks up what an audit kept, as a new audit that is kept in its turn. */
export async function recheckAudit(
  store: StoreWithSources,
  id: string,
  access: Access,
  options: RunOptions & { name?: string; isInRound?: boolean } = {},
): Promise<AuditSummary> {
  const kept = findAudit(store.db, id);
  if (!kept.kept || !kept.imported) throw notKept(kept);
  const keys = deriveKeys(access.dataKey);
  requireSameKey(kept, keys);
  const parsed = keptInput(store.db, kept, keys);
  const { series, firstAudit, readAt, identity, whole, sample, files, skip, range, columns } = kept;
  const name = auditName(options.name || kept.name, files);
  const facts = {
    name,
    series,
    firstAudit,
    readAt,
    identity,
    whole,
    isInRound: options.isInRound,
    awaitsSeries: false,
    sample,
    files,
    skip,
    range,
    columns,
    origin: kept.origin,
    offline: kept.offline && !hasSent(kept),
    kept: true,
    recheckOf: kept.recheckOf ?? kept.id,
  };

  // Offline is a choice of the local sources alone. Otherwise a re-check asks no less than the audit did.
  const asked = options.offline ? [] : kept.sources.map((use) => use.id);
  const subject = { kinds: KIND_FACTS[kept.kind].items, sample, asked, earlier: kept.sourceOptions };
  await using sources = await chooseSources(store, subject, access, options);
  const meter = createMeter(options.onProgress);
  return summaryOf(await startAudit({ store, keys, sources, meter }, facts, parsed, []));
}

function notKept({ kind }: StoredAudit): UserError {
  return takes(kind, 'keep')
    ? new UserError(
        'not-kept',
        'This audit has nothing kept for re-checks.',
        'Audit the file again, and choose to keep it (--keep on the command line).',
      )
    : new UserError(
        'not-kept',
        'Card numbers are never kept, so this audit cannot be re-checked.',
        'Audit the file again.',
      );
}

/** A kept audit as the input of a new one: the same items and local findings, and every look-up afresh. */
function keptInput(db: Db, audit: StoredAudit, keys: Keys): ParsedInput {
  return {
    kind: audit.kind,
    columns: null,
    carry: audit.carry,
    *batches() {
      for (let after = 0; ;) {
        const rows = itemPage(db, audit, {}, after, ROWS_PER_BATCH);
        const last = rows.at(-1)?.number;
        if (last === undefined) break;
        const lookups = readSeals(db, audit, keys, 'all', [after + 1, last]);
        yield { items: rows.map((row) => replanned(row, lookups.get(row.number))) };
        after = last;
      }
      yield { items: [], entries: readEntries(db, audit.number), links: readAddressLinks(db, audit.number) };
      // An audit that was deleted or no longer kept meanwhile has been copied only in part.
      if (!findAudit(db, audit.id).kept) throw notKept(audit);
    },
    files: () => audit.files,
    notices: () => audit.inputNotices,
  };
}

function replanned(stored: ItemPageRow, lookup: Lookup | undefined): PlannedItem {
  const { number, file, row, kind, label, fingerprint, key, strength, weakness, meets } = stored;
  // An item that was never to be looked up keeps its reason.
  const reason = (!stored.pending && stored.reason) || 'not-kept';
  return {
    ...(lookup ? awaiting(lookup) : unasked(reason)),
    number,
    file,
    row,
    sheet: stored.sheet,
    line: stored.line,
    kind,
    label,
    fingerprint: fingerprint ? Buffer.from(fingerprint, 'hex') : null,
    key,
    guess: stored.guess,
    findings: findingsFromBits(stored.findings),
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
