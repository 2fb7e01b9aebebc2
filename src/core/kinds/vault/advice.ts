// What counts against an entry of a vault, and what its owner should do.
import type { Risk } from '../../../shared/findings.ts';
import type { Remedy } from '../../../shared/remedies.ts';
import type { ReasonCode } from '../../../shared/tasks.ts';
import type { Minor } from '../../store/entries.ts';
import { isInMalwareLog } from '../addresses/advice.ts';
import { isRecent } from '../exposure-facts.ts';
import { rank, risksOf, type Factors, type Flagged, type Ranking, type Reason } from '../ranking.ts';
import type { Unlocking } from './known-sites.ts';

const CHANGE_UNLESS_NEWER: Remedy[] = ['change-unless-after-breach', 'change-unless-after-malware'];

/** `name` is for a table's cell, where the row's verdict does not say it. */
type NamedRisk = Risk & { name?: string };

const SITE_BREACHED: NamedRisk = {
  name: 'Site breached',
  // Enough for "this week" behind a one-time code too.
  points: 50,
  reason: 'The password is older than a breach of the site.',
  remedy: ['change-password', 'review-account'],
};

/** A request adds no points, since it has its own priority and deadline. `requiredBecause` gives its reason. */
const REQUIRED: Risk = { points: 0, reason: '', remedy: ['change-password', 'review-account'] };

/** What a task says of a request, with the user's own words if they may be shown. */
export function requiredBecause(words?: string): { name: string; reason: string } {
  const because = words === undefined ? '' : `: ${words}`;
  return {
    name: `Change required${because}`,
    reason: `A change of password is required${because}`.replace(/(?<![.!?])$/, '.'),
  };
}

const PASSWORD_RISKS: Partial<Record<ReasonCode, NamedRisk>> = {
  required: REQUIRED,
  exposed: {
    points: 100,
    reason: 'The password was found in a real exposure.',
    remedy: ['change-password', 'review-account'],
  },
  dictionary: {
    points: 50,
    reason: 'The password is on the lists that attackers try first.',
    remedy: ['change-password'],
  },
  malware: {
    name: 'Malware log',
    points: 100,
    reason:
      'The password is saved with an address that is in a malware log from the last year. Such malware takes every saved password.',
    remedy: ['change-password', 'review-account'],
  },
  'site-breached': SITE_BREACHED,
  'address-exposed': {
    name: 'Address exposed too',
    points: 25,
    reason:
      'Its address is in a malware or cleartext exposure, so attackers may hold both halves of the login.',
    remedy: ['change-password', 'review-account'],
  },
};

const OLD_MALWARE: NamedRisk = {
  name: 'Old malware log',
  points: 8,
  reason: 'The password is saved with an address that is in a malware log from over a year ago.',
  remedy: ['change-unless-after-malware'],
};

const SITE_UNDATED: NamedRisk = {
  name: 'Site once breached',
  points: 10,
  reason: 'The password may be older than a breach of the site.',
  remedy: ['change-unless-after-breach'],
};

/** A card in a vault is the user's own. */
const OWN_CARD_RISKS: Partial<Record<ReasonCode, Risk>> = {
  exposed: {
    points: 100,
    reason: 'The card was found in a real exposure.',
    remedy: ['replace-own-card'],
  },
  possible: {
    points: 40,
    reason: "The card's first 8 and last 4 digits match an exposed card.",
    remedy: ['audit-whole-number'],
  },
};

/** The remedy for each kind of minor entry, in place of the usual advice on a password. */
const MINOR_ADVICE: Record<Minor, Remedy> = {
  code: 'change-poor-code',
  lapsed: 'delete-if-closed',
  excluded: 'review-exclusion',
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
  const { remedies, ...ranking } = rank(risks, factors);
  const minor = (Object.keys(MINOR_ADVICE) as Minor[]).find((name) => factors[name]);
  const mustChange = remedies.includes('change-password');
  const isInfected = flagged.some(({ kind, reasons }) => kind === 'password' && reasons.some(isInMalwareLog));
  const mayChange = mustChange || remedies.some((remedy) => CHANGE_UNLESS_NEWER.includes(remedy));
  // Malware that is still there would take the new password too.
  const first: Remedy[] = isInfected && mayChange ? ['clean-device'] : [];
  if (minor && mayChange && !risks.includes(REQUIRED))
    return { ...ranking, remedies: [...first, MINOR_ADVICE[minor]] };
  const main = remedies.filter((remedy) => !(mustChange && CHANGE_UNLESS_NEWER.includes(remedy)));
  const last: Remedy[] =
    remedies.includes('review-account') && !factors.hasOneTimeCode ? ['add-second-factor'] : [];
  return { ...ranking, remedies: [...first, ...main, ...last] };
}
