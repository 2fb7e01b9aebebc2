import { UserError } from '../../shared/errors.ts';
import { DECISION_WORDS, type Decision, type DecisionInput } from '../../shared/marks.ts';
import { isMatch, worse } from '../../shared/verdicts.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { logActivity, operator } from '../store/activity.ts';
import type { StoredAudit } from '../store/audits.ts';
import { inTransaction, type Store } from '../store/database.ts';
import type { ItemPageRow } from '../store/item-pages.ts';
import { exposureIdsOf, rowNeedsAttention, verdictOf } from '../store/item-rows.ts';
import { readDecisions, stableKey, writeDecision, type StoredDecision } from '../store/marks.ts';

/** Leaving an item out of an audit does not hide a decision on it. */
function hasSomethingToDecide(row: ItemPageRow): boolean {
  return rowNeedsAttention(row) || row.reason === 'left-out';
}

/** A card file has no stable keys: a card is known by the merchant's IDs, or else by its fingerprint. */
function targetOf(audit: StoredAudit, row: ItemPageRow): string {
  if (row.key) return row.key;
  if (row.label || row.reference) return stableKey('card', row.label, row.reference ?? '', row.last4 ?? '');
  return row.fingerprint?.toString('base64url') ?? `${audit.id}.${row.number}`;
}

function today(store: Store): string {
  return store.now().toISOString().slice(0, 10);
}

export function decisionReader(store: Store, audit: StoredAudit): (row: ItemPageRow) => Decision | null {
  const decisions = readDecisions(store.db, audit);
  const day = today(store);
  return (row) => {
    if (decisions.size === 0 || !hasSomethingToDecide(row)) return null;
    const stored = decisions.get(targetOf(audit, row));
    if (!stored) return null;
    const { kind, owner, reason, until, decidedAt, decidedBy } = stored;
    return { kind, owner, reason, until, decidedAt, decidedBy, lapsed: lapse(stored, audit, row, day) };
  };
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
  const [then, now] = [verdictOf(decision.verdict), verdictOf(row.verdict)];
  const isWorse =
    (isMatch(now) && worse(then, now) !== then) ||
    (row.findings & ~decision.findings) !== 0 ||
    exposureIdsOf(row).some((id) => !decision.exposureIds.includes(id));
  return isWorse || decision.fingerprint !== (row.fingerprint?.toString('hex') ?? '') ? 'changed' : null;
}

export function decide(
  store: Store,
  audit: StoredAudit,
  row: ItemPageRow,
  input: DecisionInput | null,
): void {
  if (input) check(input, row, today(store));
  const decision = input && {
    kind: input.kind,
    until: input.until,
    owner: scrubCardNumbers(input.owner.trim()),
    reason: scrubCardNumbers(input.reason.trim()),
    decidedAt: store.now().toISOString(),
    decidedBy: operator(),
    audit: audit.number,
    keyId: audit.keyId,
    fingerprint: row.fingerprint?.toString('hex') ?? '',
    verdict: row.verdict,
    findings: row.findings,
    exposureIds: exposureIdsOf(row),
  };
  const what = input
    ? `${DECISION_WORDS[input.kind].toLowerCase()}${input.until ? ` until ${input.until}` : ''}`
    : 'decision withdrawn';
  inTransaction(store.db, () => {
    writeDecision(store.db, audit, targetOf(audit, row), decision);
    logActivity(store, 'mark', audit.id, `Row ${row.row}, item ${row.number}: ${what}.`);
  });
}

function check({ kind, owner, reason, until }: DecisionInput, row: ItemPageRow, day: string): void {
  if (!hasSomethingToDecide(row)) {
    throw new UserError(
      'bad-decision',
      'This item has no match or finding to decide on.',
      'Check the row or item number.',
    );
  }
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
