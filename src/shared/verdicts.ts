import { formatCount } from './format.ts';

/** Worst first. Stored by position, so a change to the order needs a migration. */
export const VERDICTS = ['exposed', 'dictionary', 'possible', 'not-checked', 'not-found', 'skipped'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_WORDS: Record<Verdict, { name: string; meaning: string }> = {
  exposed: { name: 'Exposed', meaning: 'A full match in a real exposure.' },
  dictionary: {
    name: 'In cracking lists',
    meaning: 'Attackers try it early, but it was not seen in an exposure.',
  },
  possible: {
    name: 'Possible match',
    meaning: 'The first 8 and last 4 digits match an exposed card. It may be a coincidence.',
  },
  'not-checked': { name: 'Not checked', meaning: 'There is no answer for it. It may be exposed.' },
  'not-found': {
    name: 'Not found',
    meaning: 'No match in the sources that answered. They do not know every exposure.',
  },
  skipped: { name: 'Skipped', meaning: 'There was nothing to check.' },
};

export function isMatch(verdict: Verdict): boolean {
  return verdict === 'exposed' || verdict === 'dictionary' || verdict === 'possible';
}

export function worse(first: Verdict, second: Verdict): Verdict {
  return VERDICTS.indexOf(first) <= VERDICTS.indexOf(second) ? first : second;
}

/** Stored as bits in this order, so a new finding goes at the end. */
export const FINDINGS = [
  'reused',
  'weak',
  'similar',
  'insecure-url',
  'expired',
  'duplicate',
  'reconstructed',
  'sensitive-data',
  'test-card',
  'bad-check-digit',
  'stray-number',
] as const;
export type Finding = (typeof FINDINGS)[number];

export const FINDING_WORDS: Record<Finding, { name: string; meaning: string }> = {
  reused: { name: 'Reused', meaning: 'Another login has the same password.' },
  weak: { name: 'Weak', meaning: 'The password can be guessed.' },
  similar: { name: 'Similar', meaning: 'Another login has nearly the same password.' },
  'insecure-url': {
    name: 'No HTTPS',
    meaning: 'The saved site starts with http://, so the password may travel unencrypted.',
  },
  expired: { name: 'Expired', meaning: 'The card is past its expiry date.' },
  duplicate: { name: 'Duplicate', meaning: 'The same card number is on another row.' },
  reconstructed: {
    name: 'Reconstructed',
    meaning: 'A spreadsheet zeroed the last digit, which was worked out from the others.',
  },
  'sensitive-data': {
    name: 'Sensitive data',
    meaning:
      'The row holds track data, a security code or a PIN, which PCI DSS 3.3.1 forbids keeping after authorisation.',
  },
  'test-card': { name: 'Test card', meaning: 'A number that payment gateways publish for testing.' },
  'bad-check-digit': {
    name: 'Check digit differs',
    meaning:
      'Some UnionPay numbers fail the Luhn check, so it was looked up as written. It may be a typing error.',
  },
  'stray-number': {
    name: 'Number out of place',
    meaning:
      'A whole card number is readable elsewhere in the row, such as in an ID or a note. It was not looked up.',
  },
};

export function findingNames(findings: Finding[]): string {
  return findings.map((finding) => FINDING_WORDS[finding].name).join(', ');
}

export const ITEM_KINDS = ['password', 'email', 'card'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export const ITEM_KIND_WORDS: Record<ItemKind, string> = {
  password: 'Passwords',
  email: 'Addresses',
  card: 'Cards',
};

export const AUDIT_KINDS = ['vault', 'cards', 'emails'] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];

/** Such as "3 exposed" or "2 possible matches". */
export function countedVerdict(count: number, verdict: Verdict): string {
  const words = VERDICT_WORDS[verdict].name.toLowerCase();
  return `${formatCount(count)} ${words}${verdict === 'possible' && count !== 1 ? 'es' : ''}`;
}
