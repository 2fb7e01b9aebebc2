// What counts against an entry of a vault, and what its owner should do.
import { CHANGE_PASSWORD, type Risk } from '../../../shared/findings.ts';
import type { ReasonCode } from '../../../shared/tasks.ts';
import type { Minor } from '../../store/entries.ts';
import { CLEAN_DEVICE, isInMalwareLog } from '../addresses/advice.ts';
import { isRecent } from '../exposure-facts.ts';
import { rank, risksOf, type Factors, type Flagged, type Ranking, type Reason } from '../ranking.ts';
import type { Unlocking } from './known-sites.ts';

export const REVIEW = "End the account's other sessions, and look through its recent activity.";
export const SECOND_FACTOR = 'Turn on a second factor, if the site offers one.';
const CHANGE_UNLESS_NEWER = {
  exposure: 'Change the password, unless you know that it is newer than the exposure.',
  infection: 'Change the password, unless it is newer than the infection.',
};

/** `name` is for a table's cell, where the row's verdict does not say it. */
type NamedRisk = Risk & { name?: string };

const SITE_BREACHED = {
  name: 'Site breached',
  // Enough for "this week" behind a one-time code too.
  points: 50,
  reason: 'The password is older than a breach of the site.',
  remedy: [CHANGE_PASSWORD, REVIEW],
};

/** It adds no points, since it has a priority and a deadline of its own. */
export const REQUIRED: Required<NamedRisk> = {
  name: 'Change required',
  points: 0,
  reason: 'A change of password is required.',
  remedy: [CHANGE_PASSWORD, REVIEW],
};

/** `REQUIRED` in the user's own words. */
export function requiredBecause(reason: string): { name: string; reason: string } {
  return {
    name: `${REQUIRED.name}: ${reason}`,
    reason: `${REQUIRED.reason.slice(0, -1)}: ${reason.replace(/(?<![.!?])$/, '.')}`,
  };
}

const PASSWORD_RISKS: Partial<Record<ReasonCode, NamedRisk>> = {
  required: REQUIRED,
  exposed: {
    points: 100,
    reason: 'The password was found in a real exposure.',
    remedy: [CHANGE_PASSWORD, REVIEW],
  },
  dictionary: {
    points: 50,
    reason: 'The password is on the lists that attackers try first.',
    remedy: [CHANGE_PASSWORD],
  },
  malware: {
    name: 'Malware log',
    points: 100,
    reason:
      'The password is saved with an address that is in a malware log from the last year. Such malware takes every saved password.',
    remedy: [CHANGE_PASSWORD, REVIEW],
  },
  'site-breached': SITE_BREACHED,
  'address-exposed': {
    name: 'Address exposed too',
    points: 25,
    reason:
      'Its address is in a malware or cleartext exposure, so attackers may hold both halves of the login.',
    remedy: [CHANGE_PASSWORD, REVIEW],
  },
};

const OLD_MALWARE: NamedRisk = {
  name: 'Old malware log',
  points: 8,
  reason: 'The password is saved with an address that is in a malware log from over a year ago.',
  remedy: [CHANGE_UNLESS_NEWER.infection],
};

const SITE_UNDATED = {
  name: 'Site once breached',
  points: 10,
  reason: 'The password may be older than a breach of the site.',
  remedy: [CHANGE_UNLESS_NEWER.exposure],
};

/** A card in a vault is the user's own. */
const OWN_CARD_RISKS: Partial<Record<ReasonCode, Risk>> = {
  exposed: {
    points: 100,
    reason: 'The card was found in a real exposure.',
    remedy: ['Ask the issuer to replace the card, and check its recent statements.'],
  },
  possible: {
    points: 40,
    reason: "The card's first 8 and last 4 digits match an exposed card.",
    remedy: ['Audit the whole card number, or ask the issuer about it.'],
  },
};

/** In place of the usual advice on a password. */
const MINOR_ADVICE: Record<Minor, string> = {
  code: 'If it is a date, a pattern or the code that it came with, or opens something else too, choose another.',
  lapsed: 'If the account is closed, delete the entry. If not, change the password.',
  excluded: 'Check that the reason for excluding it still holds. If not, change the password.',
};

export const UNLOCKING_WORDS: Record<Unlocking, string> = {
  mail: 'It comes first in its priority: whoever reads this mail can reset other passwords.',
  identity: 'It comes first in its priority: this account signs in to others.',
  passwords: 'It comes first in its priority: this account holds other passwords.',
  registrar: 'It comes first in its priority: whoever controls a domain controls its sites and mail.',
  cloud: 'It comes first in its priority: this account controls servers and their data.',
  money: 'It comes first in its priority: this account can move money.',
};

export function passwordRisk({ code, exposures = [], isCertain }: Reason): NamedRisk | undefined {
  if (code === 'malware' && !exposures.some(isRecent)) return OLD_MALWARE;
  const risk = code === 'site-breached' && !isCertain ? SITE_UNDATED : PASSWORD_RISKS[code];
  const names = code === 'site-breached' ? exposures.flatMap(({ name }) => name ?? []) : [];
  if (!risk || names.length === 0) return risk;
  const named = `: ${names.join('; ')}`;
  return { ...risk, name: risk.name + named, reason: `${risk.reason.slice(0, -1)}${named}.` };
}

export function rankLogin(flagged: Flagged[], factors: Factors): Ranking {
  const risks = flagged.flatMap((secret) =>
    risksOf(secret, secret.kind === 'card' ? ({ code }) => OWN_CARD_RISKS[code] : passwordRisk),
  );
  const { actions, ...ranking } = rank(risks, factors);
  const minor = (Object.keys(MINOR_ADVICE) as Minor[]).find((name) => factors[name]);
  const mustChange = actions.includes(CHANGE_PASSWORD);
  const isConditional = (action: string): boolean => Object.values(CHANGE_UNLESS_NEWER).includes(action);
  const isInfected = flagged.some(({ kind, reasons }) => kind === 'password' && reasons.some(isInMalwareLog));
  const mayChange = mustChange || actions.some(isConditional);
  // Malware that is still there would take the new password too.
  const first = isInfected && mayChange ? [CLEAN_DEVICE] : [];
  if (minor && mayChange && !risks.includes(REQUIRED))
    return { ...ranking, actions: [...first, MINOR_ADVICE[minor]] };
  return {
    ...ranking,
    actions: [
      ...first,
      ...actions.filter((action) => !(mustChange && isConditional(action))),
      ...(actions.includes(REVIEW) && !factors.hasOneTimeCode ? [SECOND_FACTOR] : []),
    ],
  };
}
