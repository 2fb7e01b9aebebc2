import type { AuditSummary } from '../../../shared/audits.ts';
import {
  describeRange,
  DETAILS_UNAVAILABLE,
  exposureDate,
  type AuditExposure,
} from '../../../shared/exposures.ts';
import { formatDay } from '../../../shared/format.ts';
import type { Item } from '../../../shared/items.ts';
import { DECISION_WORDS, isInForce, LAPSE_WORDS, type Decision } from '../../../shared/marks.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import {
  isMatch,
  VERDICT_WORDS,
  type Finding,
  type ItemKind,
  type Verdict,
} from '../../../shared/verdicts.ts';
import type { Row } from './selection.ts';

/** For every row of a CSV file, which has nowhere else to say it. */
export function statusMark({ demo, status }: AuditSummary): string {
  return `${demo ? 'DEMO, ' : ''}${status === 'incomplete' ? 'INCOMPLETE' : 'complete'}`;
}

/** Only the look-up of an address takes a date range. */
export function rangeFor(audit: AuditSummary, kind: ItemKind): string {
  return kind === 'email' ? describeRange(audit.range) : '';
}

export function verdictName(audit: AuditSummary, kind: ItemKind, verdict: Verdict): string {
  const range = verdict === 'not-found' ? rangeFor(audit, kind) : '';
  return `${VERDICT_WORDS[verdict].name}${range && ` ${range}`}`;
}

export function decisionStanding({ lapsed, until }: Decision): string {
  if (lapsed) return LAPSE_WORDS[lapsed];
  return until ? `in force until ${formatDay(until)}` : 'in force';
}

export function describeDecision(decision: Decision | null): string {
  return decision ? `${DECISION_WORDS[decision.kind]}, ${decisionStanding(decision)}` : '';
}

export interface ExposureName {
  title: string;
  date: string;
}

export function exposureNames(exposures: AuditExposure[]): (id: string) => ExposureName {
  const unavailable = (id: string): ExposureName => ({
    title: `${DETAILS_UNAVAILABLE} (${id})`,
    date: exposureDate(null).text,
  });
  const names = new Map(
    exposures.map(({ id, record }) => [
      id,
      record && { title: record.title, date: exposureDate(record.date).text },
    ]),
  );
  return (id) => names.get(id) ?? unavailable(id);
}

const CARD_ACTIONS: Partial<Record<Finding, string>> = {
  'sensitive-data': 'Erase the security code, PIN or track data from the source.',
  expired: 'Delete the expired card if it is no longer needed.',
  duplicate: 'Check whether every record of this card is needed.',
  reconstructed: 'Confirm the number in the source.',
  'bad-check-digit': 'Confirm the number in the source.',
  'stray-number': 'Erase the card number from the other column.',
  'test-card': 'Remove the test card from live records.',
};

function verdictAction({ kind, verdict, reason, decision }: Item): string | undefined {
  if (verdict === 'not-checked') return reason ? REASON_WORDS[reason] : undefined;
  if (isMatch(verdict) && isInForce(decision))
    return `No action on this match: it is marked "${DECISION_WORDS[decision.kind].toLowerCase()}".`;
  if (verdict === 'possible') return 'Confirm with the gateway or issuer before contacting the customer.';
  if (verdict !== 'exposed') return undefined;
  return kind === 'card'
    ? 'Stop charging this card and ask the customer for another.'
    : 'Change the passwords used with this address, and turn on a second factor.';
}

/** The engine advises on a vault's entries; this covers addresses and a merchant's cards. */
export function actionsFor({ item, fix }: Row): string[] {
  if (fix) return fix.actions;
  const actions = [verdictAction(item), ...item.findings.map((finding) => CARD_ACTIONS[finding])];
  return actions.filter((action) => action !== undefined);
}
