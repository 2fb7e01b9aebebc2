import { DAY_MS } from '../../../shared/days.ts';
import type { Threshold, Weakness } from '../../../shared/passwords.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import type { Control, Evidence } from './control.ts';

function misses({ item }: Evidence, ...thresholds: Threshold[]): boolean | undefined {
  const meets = item.password?.meets;
  return meets && !thresholds.every((threshold) => meets.includes(threshold));
}

const shorterThan =
  (alone: Threshold): Control['fails'] =>
  (evidence) =>
    misses(evidence, evidence.entry?.hasOneTimeCode ? 'length-8' : alone);

const hasWeakness = ({ item }: Evidence, weakness: Weakness): boolean => item.password?.weakness === weakness;
const matched = ({ item }: Evidence): boolean => isMatch(item.verdict);
const exposed = ({ item }: Evidence): boolean => item.verdict === 'exposed';
const failsReview = ({ item }: Evidence): boolean =>
  isMatch(item.verdict) || item.findings.includes('weak') || item.findings.includes('reused');

function overdue({ entry, audit }: Evidence): boolean | undefined {
  if (entry?.hasOneTimeCode) return false;
  const age = Date.parse(audit.startedAt) - Date.parse(entry?.passwordChangedAt ?? '');
  return Number.isNaN(age) || age < 0 ? undefined : age > 90 * DAY_MS;
}

function isCommon(evidence: Evidence): boolean | undefined {
  const { verdict, password } = evidence.item;
  if (verdict === 'dictionary' || hasWeakness(evidence, 'common')) return true;
  if (verdict !== 'exposed') return false;
  return password?.commonness ? password.commonness === 'very-common' : undefined;
}

const SECOND_FACTOR = 'Whether a second factor is enforced. A stored one-time code is only a hint of one.';
const MATCHED = 'a password that is exposed or in cracking lists';
const REVIEWED = 'a password that is exposed, in cracking lists, weak or reused';

const CONTROLS: Omit<Control, 'subject'>[] = [
  {
    framework: 'nist-800-63b',
    reference: '3.1.1.2 (length)',
    title: 'Password length',
    asks: 'A password has at least 15 characters when it is the only factor, and at least 8 beside another.',
    exception: 'a password under 15 characters, or under 8 where the entry holds a one-time code',
    cannotShow: SECOND_FACTOR,
    fails: shorterThan('length-15'),
  },
  {
    framework: 'nist-800-63b',
    reference: '3.1.1.2 (blocklist)',
    title: 'Screening against known passwords',
    asks: 'A new password is refused if it is common, expected or known to be compromised.',
    exception: MATCHED,
    cannotShow: 'That systems screen a password at the moment it is set.',
    fails: matched,
  },
  {
    framework: 'nist-800-63b',
    reference: '3.1.1.2 (compromise)',
    title: 'Change after compromise',
    asks: 'A password is changed when there is evidence of compromise, and not on a timer.',
    exception: 'an exposed password that is still stored',
    cannotShow: 'That a change was forced, or that it reached the real system.',
    fails: exposed,
  },
  {
    framework: 'nist-800-53',
    reference: 'IA-5(1)(a), (b)',
    title: 'List of bad passwords',
    asks: 'A list of common and compromised passwords is kept current, and new passwords are checked against it.',
    exception: MATCHED,
    cannotShow:
      'That systems check on every change, or anything of parts (c) to (g), which include transport, storage and recovery.',
    fails: matched,
  },
  {
    framework: 'nist-800-53',
    reference: 'IA-5(1)(h)',
    title: 'Complexity rules',
    asks: "Passwords follow the organisation's own rules for composition and complexity.",
    exception: 'a password that the strength estimate finds weak',
    cannotShow: "The organisation's own rules, for which the strength estimate stands in.",
    fails: ({ item }) => item.findings.includes('weak'),
  },
  {
    framework: 'pci-dss',
    reference: '8.3.6',
    title: 'Length and composition',
    asks: 'A password has at least 12 characters, with both letters and digits. Application and system accounts are exempt: 8.6 covers them.',
    exception: 'a password under 12 characters, or without both letters and digits',
    cannotShow:
      'The settings of each system, which systems are in scope or can take only 8 characters, or which entries are system accounts. Mark those out of scope.',
    fails: (evidence) => misses(evidence, 'length-12', 'letters-and-digits'),
  },
  {
    framework: 'pci-dss',
    reference: '8.3.9',
    title: 'Age of sole-factor passwords',
    asks: "A password that is the only factor changes every 90 days, unless the account's posture is analysed dynamically.",
    exception: 'a password last changed over 90 days before the audit, in an entry with no one-time code',
    cannotShow:
      'The age of a password whose export has no date of change, or whether a second factor or dynamic analysis is in use.',
    fails: overdue,
  },
  {
    framework: 'cis',
    reference: '5.2 (unique)',
    title: 'Unique passwords',
    asks: 'Every asset has a password of its own.',
    exception: 'a password that another login also has',
    cannotShow: 'Accounts that are not in the vault, or the written policy.',
    fails: ({ item }) => item.findings.includes('reused'),
  },
  {
    framework: 'cis',
    reference: '5.2 (length)',
    title: 'Password length',
    asks: 'As best practice, not as a requirement, a password has at least 14 characters, or at least 8 beside a second factor.',
    exception: 'a password under 14 characters, or under 8 where the entry holds a one-time code',
    cannotShow: SECOND_FACTOR,
    fails: shorterThan('length-14'),
  },
  {
    framework: 'iso-27001',
    reference: 'A.5.17',
    title: 'Authentication information',
    asks: 'Passwords are issued and handled through a managed process, and staff are advised how to treat them.',
    exception: REVIEWED,
    cannotShow: "How passwords are issued, what staff are told, or the organisation's own policy.",
    fails: failsReview,
  },
  {
    framework: 'soc2',
    reference: 'CC6.1',
    title: 'Logical access',
    asks: 'Logical access controls protect information assets. The criterion sets no figures for passwords.',
    exception: REVIEWED,
    cannotShow: 'That a control operated over a period. One audit shows one day.',
    fails: failsReview,
  },
  {
    framework: 'asvs',
    reference: '6.2.1',
    title: 'Minimum length',
    asks: 'An application requires at least 8 characters; 15 are advised.',
    exception: 'a password under 8 characters',
    cannotShow: 'What any application accepts, which is what ASVS tests.',
    fails: (evidence) => misses(evidence, 'length-8'),
  },
  {
    framework: 'asvs',
    reference: '6.2.4',
    title: 'Common passwords',
    asks: 'An application refuses at least the 3,000 most common passwords.',
    exception: 'a password in cracking lists, among the most common, or seen 1,000 times or more',
    cannotShow:
      'What any application refuses. This test is stricter: it covers far more than 3,000 passwords.',
    fails: isCommon,
  },
  {
    framework: 'asvs',
    reference: '6.2.11',
    title: 'Words from the context',
    asks: 'An application refuses passwords built on words from its own context.',
    exception: "a weak password built on its entry's name, site or username",
    cannotShow: "What any application refuses, or the organisation's own list of words.",
    fails: (evidence) => hasWeakness(evidence, 'own-details'),
  },
  {
    framework: 'asvs',
    reference: '6.2.12',
    title: 'Breached passwords',
    asks: 'An application checks new passwords against a set of breached ones.',
    exception: 'an exposed password',
    cannotShow: 'That any application makes this check.',
    fails: exposed,
  },
];

export const PASSWORD_CONTROLS: Control[] = CONTROLS.map((control) => ({ ...control, subject: 'password' }));
