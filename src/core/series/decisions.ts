import { dayOf } from '../../shared/days.ts';
import { UserError } from '../../shared/errors.ts';
import type { AuditExposure } from '../../shared/exposures.ts';
import { CHANGE_PASSWORD, FINDING_TYPES, findingsFromBits, type Finding } from '../../shared/findings.ts';
import { andMore, counted } from '../../shared/format.ts';
import type { Item } from '../../shared/items.ts';
import {
  claimsFix,
  DECISION_WORDS,
  type Decision,
  type DecisionInput,
  type PastDecision,
} from '../../shared/marks.ts';
import { isMatch, worse } from '../../shared/verdicts.ts';
import { loginExposures } from '../kinds/vault/fix-list/login-exposures.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { logActivity, operator } from '../store/activity.ts';
import { findAudit, type StoredAudit } from '../store/audits.ts';
import { inTransaction, type Db, type Store } from '../store/database.ts';
import { readAuditExposures } from '../store/exposures.ts';
import type { ItemPageRow } from '../store/item-pages.ts';
import { exposureIdsOf, rowNeedsAttention, verdictOf } from '../store/item-rows.ts';
import {
  decisionCells,
  readDecisions,
  stableKey,
  type DecisionCell,
  type StoredDecision,
} from '../store/marks.ts';

const ROWS_LOGGED = 50;

/** What one call of `decide` did, so that it can be undone. */
export interface DecisionChange {
  auditId: string;
  cells: Map<string, { before: DecisionCell; after: DecisionCell }>;
}

/** Leaving an item out of an audit does not hide a decision on it. */
export function hasSomethingToDecide(row: ItemPageRow): boolean {
  return rowNeedsAttention(row) || row.reason === 'left-out';
}

/** A card file has no stable keys: a card is known by the merchant's IDs, or else by its fingerprint. */
export function targetOf(audit: StoredAudit, row: ItemPageRow): string {
  if (row.key) return row.key;
  if (row.label || row.reference) return stableKey('card', row.label, row.reference ?? '', row.last4 ?? '');
  return Buffer.from(row.fingerprint, 'hex').toString('base64url') || `${audit.id}.${row.number}`;
}

export function today(store: Store): string {
  return dayOf(store.now());
}

const UNDECIDED = { decision: null };

export function decisionReader(
  store: Store,
  audit: StoredAudit,
): (row: ItemPageRow) => Pick<Item, 'decision' | 'isReplaced' | 'pastDecisions'> {
  const decisions = readDecisions(store.db, audit);
  const day = today(store);
  const hasNewLoginExposure = newLoginExposureTest(store.db, audit);
  function standing(stored: StoredDecision, row: ItemPageRow): Decision | null {
    if (stored.withdrawn) return null;
    const lapsed = lapse(stored, audit, row, day);
    // Only a decision on the exposure of an entry's site or address stays with a password that has no finding.
    const wasUnflagged = verdictOf(stored.verdict) === 'not-found' && stored.findings === 0;
    if (!hasSomethingToDecide(row) && (!wasUnflagged || lapsed === 'changed')) return null;
    return { ...asRecorded(stored), lapsed: lapsed ?? (hasNewLoginExposure(stored, row) ? 'changed' : null) };
  }
  return (row) => {
    if (decisions.size === 0 || !(row.kind === 'password' || hasSomethingToDecide(row))) return UNDECIDED;
    const stored = decisions.get(targetOf(audit, row));
    if (!stored) return UNDECIDED;
    const decision = standing(stored, row);
    const isReplaced =
      claimsFix(decision) &&
      decision?.lapsed === 'changed' &&
      stored.fingerprint !== row.fingerprint &&
      needsChanging(row);
    return {
      decision,
      ...(isReplaced && { isReplaced }),
      ...(stored.past && { pastDecisions: stored.past }),
    };
  };
}

/** A password that was not checked, or whose site lacks HTTPS, is open too, but nothing is known against it. */
function needsChanging({ kind, verdict, findings }: ItemPageRow): boolean {
  const callsForChange = (finding: Finding): boolean =>
    FINDING_TYPES[finding].remedy.includes(CHANGE_PASSWORD);
  return (
    kind === 'password' && (isMatch(verdictOf(verdict)) || findingsFromBits(findings).some(callsForChange))
  );
}

/** Tells whether a password's site or address is in an exposure that was not known when the decision was made. */
function newLoginExposureTest(
  db: Db,
  audit: StoredAudit,
): (stored: StoredDecision, row: ItemPageRow) => boolean {
  const byAudit = new Map<number, Map<string, string[]> | null>();
  /** Null for an audit that has been deleted. */
  function exposuresIn(number: number): Map<string, string[]> | null {
    if (!byAudit.has(number)) {
      const exists = db.prepare('SELECT 1 FROM audits WHERE number = ?').get(number);
      byAudit.set(number, exists ? loginExposures(db, number) : null);
    }
    return byAudit.get(number) ?? null;
  }
  let exposures: AuditExposure[] | undefined;
  function knownAt({ audit: decidedIn, decidedAt }: StoredDecision, key: string): string[] {
    const then = exposuresIn(decidedIn);
    if (then) return then.get(key) ?? [];
    // With that audit gone, all that is left to go by is when the service learnt of each.
    exposures ??= readAuditExposures(db, audit.number);
    return exposures
      .filter(({ record }) => record?.dateAdded && record.dateAdded < decidedAt)
      .map(({ id }) => id);
  }
  return (stored, { kind, key }) => {
    const now = kind === 'password' && key && exposuresIn(audit.number)?.get(key);
    if (!now) return false;
    const known = stored.loginExposureIds ?? knownAt(stored, key);
    return now.some((id) => !known.includes(id));
  };
}

function asRecorded(stored: StoredDecision): Omit<Decision, 'lapsed'> {
  const { kind, owner, reason, until, approver, ticket, decidedAt, decidedBy } = stored;
  return {
    kind,
    owner,
    reason,
    until,
    ...(approver && { approver }),
    ...(ticket && { ticket }),
    decidedAt,
    decidedBy,
  };
}

/** What is stored when `next` takes the place of `before`, or withdraws it by being null. */
function withHistory(
  before: StoredDecision | null | undefined,
  next: StoredDecision | null,
  ending: Pick<PastDecision, 'endedAt' | 'endedBy'>,
): StoredDecision | null {
  if (!before) return next;
  const past = [...(before.past ?? [])];
  if (!before.withdrawn)
    past.push({ ...asRecorded(before), ended: next ? 'replaced' : 'withdrawn', ...ending });
  return next ? { ...next, past } : { ...before, withdrawn: true, past };
}

/** A decision covers what was known when it was made, and nothing worse. */
function lapse(
  decision: StoredDecision,
  audit: StoredAudit,
  row: ItemPageRow,
  day: string,
): Decision['lapsed'] {
  if (decision.until !== null && decision.until < day) return 'ended';
  if (decision.keyId !== audit.keyId) return 'unverified';
  if (decision.fingerprint !== row.fingerprint) return 'changed';
  // An address stays in an exposure whatever its owner does, so no export can put that to the test.
  const isTested = row.kind !== 'email' && audit.firstAudit > (decision.newestAudit ?? decision.audit);
  if (decision.kind === 'done' && isTested) return 'unchanged';
  const [then, now] = [verdictOf(decision.verdict), verdictOf(row.verdict)];
  const isWorse =
    (isMatch(now) && worse(then, now) !== then) ||
    (row.findings & ~decision.findings) !== 0 ||
    exposureIdsOf(row).some((id) => !decision.exposureIds.includes(id));
  return isWorse ? 'changed' : null;
}

/** Records one decision on all the rows in one transaction. Null withdraws theirs. */
export function decide(
  store: Store,
  audit: StoredAudit,
  rows: ItemPageRow[],
  input: DecisionInput | null,
): DecisionChange {
  const { db } = store;
  if (input) check(input, today(store));
  const ending = { endedAt: store.now().toISOString(), endedBy: operator() };
  const common = input && {
    kind: input.kind,
    until: input.until,
    owner: scrubCardNumbers(input.owner.trim()),
    reason: scrubCardNumbers(input.reason.trim()),
    approver: scrubCardNumbers(input.approver?.trim() ?? '') || undefined,
    ticket: scrubCardNumbers(input.ticket?.trim() ?? '') || undefined,
    decidedAt: ending.endedAt,
    decidedBy: ending.endedBy,
    audit: audit.number,
    newestAudit: db.prepare<[], number>('SELECT max(number) FROM audits').pluck().get(),
    keyId: audit.keyId,
  };
  const ofLogins =
    input && rows.some(({ kind }) => kind === 'password') ? loginExposures(db, audit.number) : null;
  const decisionOn = (row: ItemPageRow): StoredDecision | null =>
    common && {
      ...common,
      fingerprint: row.fingerprint,
      verdict: row.verdict,
      findings: row.findings,
      exposureIds: exposureIdsOf(row),
      loginExposureIds: row.kind === 'password' ? (ofLogins?.get(row.key ?? '') ?? []) : undefined,
    };
  const what = input
    ? `${DECISION_WORDS[input.kind].toLowerCase()}${input.until ? ` until ${input.until}` : ''}`
    : 'decision withdrawn';
  const change: DecisionChange = { auditId: audit.id, cells: new Map() };
  if (rows.length === 0) return change;
  inTransaction(db, () => {
    const cells = decisionCells(db, audit);
    const earlier = readDecisions(db, audit);
    for (const row of rows) {
      const target = targetOf(audit, row);
      const next = withHistory(earlier.get(target), decisionOn(row), ending);
      const after = next && JSON.stringify(next);
      // Two rows can hold the same card.
      const { before } = change.cells.get(target) ?? { before: cells.get(target) };
      change.cells.set(target, { before, after });
      cells.set(target, after);
    }
    logActivity(store, 'mark', audit.id, `${nameRows(rows)}: ${what}.`);
  });
  return change;
}

function nameRows(rows: ItemPageRow[]): string {
  const [only, another] = rows;
  if (only && !another) return `Row ${only.row}, item ${only.number}`;
  const named = rows.slice(0, ROWS_LOGGED).map(({ row }) => row);
  return `${counted(rows.length, 'item')}, on rows ${andMore(named, rows.length)}`;
}

/** Leaves alone whatever has been decided since. Gives how many decisions were put back. */
export function undoDecisions(store: Store, { auditId, cells: changed }: DecisionChange): number {
  return inTransaction(store.db, () => {
    const cells = decisionCells(store.db, findAudit(store.db, auditId));
    const standing = [...changed].filter(([target, { after }]) => cells.get(target) === after);
    for (const [target, { before }] of standing) cells.set(target, before);
    if (standing.length > 0)
      logActivity(store, 'mark', auditId, `${counted(standing.length, 'decision')} undone.`);
    return standing.length;
  });
}

function check({ kind, owner, reason, until }: DecisionInput, day: string): void {
  if (kind === 'accepted' && !(owner.trim() && reason.trim() && until)) {
    throw new UserError(
      'bad-decision',
      'An accepted risk needs an owner, a reason and an end date.',
      'Give all three.',
    );
  }
  if (until !== null && until < day) {
    throw new UserError('bad-decision', 'The end date has already passed.', 'Choose today or a later day.');
  }
}
