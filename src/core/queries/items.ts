import { verdictTotal } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { findingsFromBits } from '../../shared/findings.ts';
import type { Item } from '../../shared/items.ts';
import { THRESHOLDS } from '../../shared/passwords.ts';
import type { Page, QueryInput } from '../../shared/queries.ts';
import { zeroes } from '../../shared/totals.ts';
import { isMatch, VERDICTS, type Verdict } from '../../shared/verdicts.ts';
import { KINDS } from '../kinds/index.ts';
import type { StoredAudit } from '../store/audits.ts';
import { cellsByName, carriedReader } from '../store/carried.ts';
import type { Db } from '../store/database.ts';
import { allItemRows, itemPage, type ItemPageRow } from '../store/item-pages.ts';
import { answeredByOf, exposureIdsOf, fromBits, labelOf, verdictOf } from '../store/item-rows.ts';
import type { AuditScope } from '../store/table-query.ts';
import { rowKey, tasksOfRows, versionsInScope } from '../store/tasks.ts';
import { placeOf } from '../tasks/apply-decisions.ts';
import { bareSecret } from '../tasks/evidence.ts';
import { decisionsOf, taskOn } from '../tasks/facts.ts';
import { secretOf } from '../tasks/rules.ts';
import type { Task } from '../tasks/task.ts';
import { DEFAULT_PAGE_SIZE, lostPlace } from './paging.ts';

const UNDECIDED = { decision: null };

/** An item shows the decision on its task, unless the task has moved on to another password or card. */
function decisionsOn(
  row: ItemPageRow,
  { keyId }: StoredAudit,
  task: Task | undefined,
): Pick<Item, 'decision' | 'pastDecisions'> {
  const { secret, isChanged } = task ? secretOf(task, bareSecret(row), keyId) : {};
  return secret && !isChanged ? decisionsOf(secret) : UNDECIDED;
}

export function itemReader(db: Db, audit: StoredAudit): (row: ItemPageRow, task: Task | undefined) => Item {
  const carriedOf = carriedReader(db, audit.number);
  return (row, task) => {
    const verdict = verdictOf(row.verdict);
    const { carried, expiry = null } = (isMatch(verdict) && carriedOf(row.number)) || {};
    return {
      number: row.number,
      file: row.file,
      row: row.row,
      sheet: row.sheet,
      line: row.line,
      kind: row.kind,
      label: labelOf(row),
      hasLabel: row.label !== '',
      verdict,
      reason: verdict === 'not-checked' || verdict === 'skipped' ? row.reason : null,
      pending: row.pending === 1,
      source: row.source,
      foundAt: row.found_at ?? undefined,
      answeredBy: answeredByOf(row),
      findings: findingsFromBits(row.findings),
      exposureIds: exposureIdsOf(row),
      carried: carried ? cellsByName(audit.carry ?? [], carried) : {},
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
      ...decisionsOn(row, audit, task),
    };
  };
}

/** Reads any number of the audit's items, with their decisions. Few have one, so only those tasks are loaded. */
function decidedItemReader(db: Db, scope: AuditScope): (row: ItemPageRow) => Item {
  const { audit } = scope;
  const toItem = itemReader(db, audit);
  const decided = new Map(
    versionsInScope(db, scope, 't.has_decisions').map((one) => [one.id, taskOn(one, scope.today)]),
  );
  if (decided.size === 0) return (row) => toItem(row, undefined);
  const links = tasksOfRows(db, audit.firstAudit);
  return (row) => toItem(row, decided.get(links.get(rowKey(placeOf(audit, row))) ?? 0));
}

/** Throws, in place of ending, when the rows do not add up to the audit's totals. */
export function* allItems(db: Db, scope: AuditScope, sort: 'row' | 'verdict' = 'row'): Generator<Item> {
  const toItem = decidedItemReader(db, scope);
  // A verdict at a time, so that a reader who stops after the matches has had those counted.
  for (const only of sort === 'verdict' ? VERDICTS : [undefined]) {
    const counts = zeroes(VERDICTS);
    for (const row of allItemRows(db, scope.audit, { verdict: only })) {
      const item = toItem(row);
      counts[item.verdict]++;
      yield item;
    }
    requireWhole(scope.audit, counts, only ? [only] : VERDICTS);
  }
}

/** The items for counting, checked as in `allItems`. One card may stand for many like it: see `rowsWithCounts`. */
export function* itemsWithCounts(
  db: Db,
  scope: AuditScope,
  examples: number,
): Generator<[Item, count: number]> {
  const { audit } = scope;
  const rows = KINDS[audit.kind].rowsWithCounts?.(db, audit, examples);
  if (!rows) {
    for (const item of allItems(db, scope)) yield [item, 1];
    return;
  }
  const toItem = decidedItemReader(db, scope);
  const counts = zeroes(VERDICTS);
  for (const [row, count] of rows) {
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
  db: Db,
  scope: AuditScope,
  { after = '0', limit = DEFAULT_PAGE_SIZE, ...filter }: QueryInput<'items'>,
): Page<Item> {
  if (!/^\d{1,9}$/.test(after)) throw lostPlace();
  const rows = itemPage(db, scope.audit, filter, Number(after), limit + 1);
  return {
    rows: rows.slice(0, limit).map(decidedItemReader(db, scope)),
    next: rows.length > limit ? String(rows[limit - 1]?.number) : null,
  };
}
