import { verdictTotal } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { findingsFromBits } from '../../shared/findings.ts';
import type { Item } from '../../shared/items.ts';
import { THRESHOLDS } from '../../shared/passwords.ts';
import type { Page, QueryInput } from '../../shared/queries.ts';
import { zeroes } from '../../shared/totals.ts';
import { isMatch, VERDICTS, type Verdict } from '../../shared/verdicts.ts';
import { exposureFacts } from '../kinds/exposure-facts.ts';
import { isAbout } from '../kinds/index.ts';
import { decisionReader } from '../series/decisions.ts';
import { rowsWithCounts } from '../store/alike-cards.ts';
import type { StoredAudit } from '../store/audits.ts';
import { carriedReader } from '../store/carried.ts';
import type { Store } from '../store/database.ts';
import { readAuditExposures } from '../store/exposures.ts';
import {
  allItemRows,
  itemPage,
  type ItemCursor,
  type ItemFilter,
  type ItemPageRow,
} from '../store/item-pages.ts';
import { answeredByOf, exposureIdsOf, fromBits, labelOf, verdictOf } from '../store/item-rows.ts';
import { DEFAULT_PAGE_SIZE, lostPlace } from './paging.ts';

export function itemReader(store: Store, audit: StoredAudit): (row: ItemPageRow) => Item {
  const decisionOn = decisionReader(store, audit);
  const carriedOf = carriedReader(store.db, audit.number);
  const facts = new Map(
    readAuditExposures(store.db, audit.number).map(({ id, record }) => [
      id,
      exposureFacts(record, audit.startedAt),
    ]),
  );
  return (row) => {
    const verdict = verdictOf(row.verdict);
    const exposureIds = exposureIdsOf(row);
    const { carried, expiry = null } = (isMatch(verdict) && carriedOf(row.number)) || {};
    return {
      number: row.number,
      file: row.file,
      row: row.row,
      sheet: row.sheet,
      line: row.line,
      kind: row.kind,
      label: labelOf(row),
      verdict,
      reason: verdict === 'not-checked' || verdict === 'skipped' ? row.reason : null,
      pending: row.pending === 1,
      source: row.source,
      answeredBy: answeredByOf(row),
      findings: findingsFromBits(row.findings),
      exposureIds,
      exposureFacts: exposureIds.map((id) => facts.get(id) ?? exposureFacts(null, audit.startedAt)),
      carried: carried ? byName(audit.carry ?? [], JSON.parse(carried) as string[]) : {},
      password:
        row.meets === null
          ? null
          : {
              strength: row.strength,
              weakness: row.weakness,
              commonness: row.commonness,
              meets: fromBits(THRESHOLDS, row.meets),
              reuseGroup: row.reuse_group,
              similarGroup: row.similar_group,
            },
      card:
        row.brand === null
          ? null
          : {
              brand: row.brand,
              last4: row.last4 ?? '',
              full: row.full_number === 1,
              reference: row.reference ?? '',
              coincidence: row.coincidence,
              expiry,
            },
      ...decisionOn(row),
    };
  };
}

function byName(names: string[], cells: string[]): Item['carried'] {
  return Object.fromEntries(names.map((name, index) => [name, cells[index] ?? '']));
}

/** Throws, in place of ending, when the rows do not add up to the audit's totals. */
export function* allItems(
  store: Store,
  audit: StoredAudit,
  sort: 'row' | 'verdict' = 'row',
): Generator<Item> {
  const toItem = itemReader(store, audit);
  // A verdict at a time, so that a reader who stops after the matches has had those counted.
  for (const only of sort === 'verdict' ? VERDICTS : [undefined]) {
    const counts = zeroes(VERDICTS);
    for (const row of allItemRows(store.db, audit, { sort: 'row', verdict: only })) {
      const item = toItem(row);
      counts[item.verdict]++;
      yield item;
    }
    requireWhole(audit, counts, only ? [only] : VERDICTS);
  }
}

/** For counting, and as strict as `allItems`. One card may stand for many like it: see `rowsWithCounts`. */
export function* itemsWithCounts(
  store: Store,
  audit: StoredAudit,
  examples: number,
): Generator<[Item, count: number]> {
  if (!isAbout(audit.kind, 'card')) {
    for (const item of allItems(store, audit)) yield [item, 1];
    return;
  }
  const toItem = itemReader(store, audit);
  const counts = zeroes(VERDICTS);
  for (const [row, count] of rowsWithCounts(store.db, audit, examples)) {
    const item = toItem(row);
    counts[item.verdict] += count;
    yield [item, count];
  }
  requireWhole(audit, counts, VERDICTS);
}

function requireWhole(
  audit: StoredAudit,
  counts: Record<Verdict, number>,
  verdicts: readonly Verdict[],
): void {
  const addsUp = (verdict: Verdict): boolean => counts[verdict] === verdictTotal(audit.totals, verdict);
  if (audit.state === 'running' || verdicts.every(addsUp)) return;
  throw new UserError(
    'audit-not-whole',
    "The audit's rows do not add up to its totals, so the output was not finished.",
    'Try again. If it happens again, the database is damaged: audit the file afresh.',
  );
}

export function pageOfItems(
  store: Store,
  audit: StoredAudit,
  { after, limit = DEFAULT_PAGE_SIZE, ...filter }: ItemFilter & Pick<QueryInput<'items'>, 'after' | 'limit'>,
): Page<Item> {
  const rows = itemPage(
    store.db,
    audit,
    filter,
    after === undefined ? undefined : cursorFrom(after),
    limit + 1,
  );
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    rows: rows.slice(0, limit).map(itemReader(store, audit)),
    next: last ? `${last.number}:${typeof last.sorted === 'number' ? 'n' : 't'}:${last.sorted}` : null,
  };
}

function cursorFrom(text: string): ItemCursor {
  const [, number, type, sorted] = /^(\d+):([nt]):(.*)$/s.exec(text) ?? [];
  if (sorted === undefined) throw lostPlace();
  return [type === 'n' ? Number(sorted) : sorted, Number(number)];
}
