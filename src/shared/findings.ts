// Everything that is worked out locally about an item, one record each.
import { isTestNumber, passesLuhn } from './card-numbers.ts';
import { counted } from './format.ts';
import { isUnencrypted } from './hosts.ts';
import { LEAST_GOOD_STRENGTH, WEAKNESS_WORDS, type Weakness } from './passwords.ts';
import type { Remedy } from './remedies.ts';

/** What a rule may look at, for each kind of item. It exists only while the input is read. */
interface Observed {
  password: {
    password: string;
    urls: string[];
    isReused: boolean;
    isSimilar: boolean;
    /** Its entry's history has a password that is nearly the same, and is known to be exposed. */
    isNearExposed: boolean;
    /** Null until the password is scored. */
    strength: number | null;
  };
  card: {
    /** Empty unless the whole number is known. */
    digits: string;
    isExpired: boolean;
    isReconstructed: boolean;
    hasSensitiveData: boolean;
    hasStrayNumber: boolean;
    /** How many digits a truncated number shows, and otherwise 0. */
    digitsShown: number;
  };
}

/** One thing that counts against an item. Its sentences suit a report with pseudonyms: only a site's breach is named. */
export interface Risk {
  /** Its weight in the ranking, where an exposure has 100. */
  points: number;
  reason: string;
  /** What to do, in order. */
  remedy: Remedy[];
}

interface FindingType<Kind extends keyof Observed> extends Risk {
  kind: Kind;
  /** Its place in the stored number, from 0 to 30. It never changes. */
  bit: number;
  name: string;
  /** Null for one that the run adds, once it has read every item. */
  rule: ((observed: Observed[Kind]) => boolean) | null;
  /** It is as grave as a match, and is shown in red. */
  serious?: true;
  /** Its points or reason for one password in particular. */
  detail?: (password: { weakness: Weakness | null; sharedBy: number }) => Partial<Risk>;
}

const TYPES = {
  reused: {
    kind: 'password',
    bit: 0,
    name: 'Reused',
    rule: ({ isReused }) => isReused,
    points: 15,
    reason: 'Another login has the same password.',
    remedy: ['change-password', 'stop-sharing'],
    detail: ({ sharedBy }) => ({
      points: 15 + Math.min(sharedBy, 10),
      reason: `The password is shared with ${counted(sharedBy - 1, 'other entry', 'other entries')}.`,
    }),
  },
  weak: {
    kind: 'password',
    bit: 1,
    name: 'Weak',
    rule: ({ strength }: { strength: number | null }) => strength !== null && strength < LEAST_GOOD_STRENGTH,
    points: 20,
    reason: 'The password can be guessed.',
    remedy: ['change-password'],
    detail: ({ weakness }) =>
      weakness ? { reason: `The password is weak. ${WEAKNESS_WORDS[weakness]}` } : {},
  },
  similar: {
    kind: 'password',
    bit: 2,
    name: 'Similar',
    rule: ({ isSimilar }) => isSimilar,
    points: 10,
    reason: 'Another login has nearly the same password.',
    remedy: ['change-password'],
  },
  'insecure-url': {
    kind: 'password',
    bit: 3,
    name: 'No HTTPS',
    rule: ({ urls }) => urls.some(isUnencrypted),
    points: 8,
    reason: 'The saved site starts with http://, so the password may travel unencrypted.',
    remedy: ['use-https'],
  },
  expired: {
    kind: 'card',
    bit: 4,
    name: 'Expired',
    rule: ({ isExpired }) => isExpired,
    points: 2,
    reason: 'The card is past its expiry date.',
    remedy: ['delete-expired'],
  },
  duplicate: {
    kind: 'card',
    bit: 5,
    name: 'Duplicate',
    rule: null,
    points: 2,
    reason: 'The same card number is on another row.',
    remedy: ['review-duplicates'],
  },
  reconstructed: {
    kind: 'card',
    bit: 6,
    name: 'Reconstructed',
    rule: ({ isReconstructed }) => isReconstructed,
    points: 2,
    reason: 'A spreadsheet zeroed the last digit, which was worked out from the others.',
    remedy: ['confirm-number'],
  },
  'sensitive-data': {
    kind: 'card',
    bit: 7,
    name: 'Sensitive data',
    rule: ({ hasSensitiveData }) => hasSensitiveData,
    serious: true,
    points: 20,
    reason:
      'The row holds track data, a security code or a PIN, which PCI DSS 3.3.1 forbids keeping after authorisation.',
    remedy: ['erase-codes'],
  },
  'test-card': {
    kind: 'card',
    bit: 8,
    name: 'Test card',
    rule: ({ digits }) => digits !== '' && isTestNumber(digits),
    points: 2,
    reason: 'A number that payment gateways publish for testing.',
    remedy: ['remove-test-card'],
  },
  'bad-check-digit': {
    kind: 'card',
    bit: 9,
    name: 'Check digit differs',
    rule: ({ digits }) => !passesLuhn(digits),
    points: 2,
    reason:
      'Some UnionPay numbers fail the Luhn check, so it was looked up as written. It may be a typing error.',
    remedy: ['confirm-number'],
  },
  'stray-number': {
    kind: 'card',
    bit: 10,
    name: 'Number out of place',
    rule: ({ hasStrayNumber }) => hasStrayNumber,
    serious: true,
    points: 20,
    reason:
      'A whole card number is readable elsewhere in the row, such as in an ID or a note. It was not looked up.',
    remedy: ['erase-number'],
  },
  'too-many-digits': {
    kind: 'card',
    bit: 11,
    name: 'Too many digits',
    rule: ({ digitsShown }) => digitsShown > 12,
    points: 2,
    reason: 'The truncated number shows more than the first 8 and last 4 digits that PCI DSS allows.',
    remedy: ['truncate'],
  },
  'near-exposed': {
    kind: 'password',
    bit: 12,
    name: 'Barely changed',
    rule: ({ isNearExposed }) => isNearExposed,
    points: 50,
    reason:
      'The password is nearly the same as an earlier one that was exposed. Attackers try such changes first.',
    remedy: ['change-password'],
  },
} satisfies Record<string, FindingType<'password'> | FindingType<'card'>>;

export type Finding = keyof typeof TYPES;
export const FINDING_TYPES: Record<Finding, FindingType<'password'> | FindingType<'card'>> = TYPES;
export const FINDINGS = Object.keys(TYPES) as Finding[];

/** Strength is scored long after the other rules have run, so this one is also asked on its own. */
export const isWeak = TYPES.weak.rule;

/** Gives the findings of an item of this kind. */
function finder<Kind extends keyof Observed>(kind: Kind): (observed: Observed[Kind]) => Finding[] {
  const rules = FINDINGS.filter((finding) => TYPES[finding].kind === kind).map((finding) => ({
    finding,
    rule: TYPES[finding].rule as FindingType<Kind>['rule'],
  }));
  return (observed) => {
    const findings: Finding[] = [];
    for (const { finding, rule } of rules) if (rule?.(observed)) findings.push(finding);
    return findings;
  };
}

export const passwordFindings = finder('password');
export const cardFindings = finder('card');

export function findingNames(findings: Finding[]): string {
  return findings.map((finding) => TYPES[finding].name).join(', ');
}

export function findingsToBits(findings: Finding[]): number {
  return findings.reduce((bits, finding) => bits | (1 << TYPES[finding].bit), 0);
}

export function findingsFromBits(bits: number): Finding[] {
  return bits === 0 ? [] : FINDINGS.filter((finding) => bits & (1 << TYPES[finding].bit));
}
