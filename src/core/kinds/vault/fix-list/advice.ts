import { counted } from '../../../../shared/format.ts';
import type { Item } from '../../../../shared/items.ts';
import { DECISION_WORDS } from '../../../../shared/marks.ts';
import { WEAKNESS_WORDS } from '../../../../shared/passwords.ts';
import { REASON_WORDS } from '../../../../shared/reasons.ts';
import { FINDING_WORDS } from '../../../../shared/verdicts.ts';
import type { Evidence, Problem } from './rank.ts';

// These sentences hold no names, titles or dates, so that a report with pseudonyms can show them.

const CHANGE = 'Change the password to a long, generated one that is used nowhere else.';
const REVIEW = "End the account's other sessions, and look through its recent activity.";
const SCAN = 'Have the devices that use this address checked for malware before changing anything.';
const SECOND_FACTOR = 'Turn on a second factor, if the site offers one.';

interface Advice {
  why(items: Item[], evidence: Evidence): string;
  actions: string[];
}

const ADVICE: Record<Problem, Advice> = {
  exposed: { why: () => 'The password was found in a real exposure.', actions: [CHANGE, REVIEW] },
  dictionary: { why: () => 'The password is on the lists that attackers try first.', actions: [CHANGE] },
  'card-exposed': {
    why: () => 'The card was found in a real exposure.',
    actions: ['Ask the issuer to replace the card, and check its recent statements.'],
  },
  'card-possible': {
    why: () => "The card's first 8 and last 4 digits match an exposed card.",
    actions: ['Audit the whole card number, or ask the issuer about it.'],
  },
  'site-exposed-since': {
    why: () => 'This very site was exposed after the password was last changed.',
    actions: [CHANGE, REVIEW],
  },
  'site-exposed-undated': {
    why: () => 'This very site was exposed, and the dates do not show that the password has changed since.',
    actions: ['Change the password, unless you know that it is newer than the exposure.'],
  },
  'address-with-password': {
    why: () =>
      'Its address is in a malware or cleartext exposure, so attackers may hold both halves of the login.',
    actions: [CHANGE, REVIEW],
  },
  'address-in-malware': {
    why: () => 'Its address is in a malware exposure, and such malware takes every saved password.',
    actions: [SCAN, 'Change the password, unless it is newer than the infection.'],
  },
  weak: {
    why(items) {
      const weakness = items.map(({ password }) => password?.weakness).find(Boolean);
      return `The password is weak. ${weakness ? WEAKNESS_WORDS[weakness] : ''}`.trim();
    },
    actions: [CHANGE],
  },
  reused: {
    why: (_, { sharedBy }) =>
      `The password is shared with ${counted(sharedBy - 1, 'other entry', 'other entries')}.`,
    actions: [CHANGE, 'Give each entry that shares it a password of its own.'],
  },
  similar: { why: () => FINDING_WORDS.similar.meaning, actions: [CHANGE] },
  'insecure-url': {
    why: () => FINDING_WORDS['insecure-url'].meaning,
    actions: ['Save the site with https://, if it offers that.'],
  },
  'sensitive-data': {
    why: () => FINDING_WORDS['sensitive-data'].meaning,
    actions: ['Remove the track data or security code from the card number.'],
  },
  'not-checked': {
    why(items) {
      const reason = items.find(
        (item) => item.verdict === 'not-checked' && item.reason !== 'left-out',
      )?.reason;
      return `It was not checked. ${reason ? REASON_WORDS[reason] : ''}`.trim();
    },
    actions: [],
  },
  'card-flaw': {
    why: (items) =>
      items
        .flatMap(({ kind, findings }) => (kind === 'card' ? findings : []))
        .filter((finding) => finding !== 'sensitive-data')
        .map((finding) => FINDING_WORDS[finding].meaning)
        .join(' '),
    actions: ['Correct the card in the vault, or remove it.'],
  },
};

/** `problems` come weightiest first, and so do the sentences. */
export function advise(
  problems: Problem[],
  items: Item[],
  evidence: Evidence,
): { why: string[]; actions: string[] } {
  if (problems.length === 0) return { why: [], actions: [] };
  const decision = items.find((item) => item.decision?.lapsed === null)?.decision;
  const why = [
    ...problems.map((problem) => ADVICE[problem].why(items, evidence)),
    evidence.critical && 'It is marked critical, which ranks it higher.',
    evidence.hasOneTimeCode && 'It has a one-time code, which ranks it a little lower.',
    evidence.outOfScope && 'It is marked out of scope, which ranks it lower.',
    evidence.decided &&
      decision &&
      `It is marked "${DECISION_WORDS[decision.kind].toLowerCase()}", which ranks it lower.`,
  ];

  const isSettled = (problem: Problem): boolean =>
    evidence.decided && (problem === 'card-exposed' || problem === 'card-possible');
  const wanted = problems.flatMap((problem) =>
    isSettled(problem) ? ['No action on this match.'] : ADVICE[problem].actions,
  );
  const mustChange = wanted.includes(CHANGE);
  const actions = [
    wanted.includes(SCAN) && SCAN,
    ...wanted.filter((action) => !mustChange || !action.startsWith('Change the password, unless')),
    wanted.includes(REVIEW) && !evidence.hasOneTimeCode && SECOND_FACTOR,
    problems.includes('not-checked') &&
      (items.some(({ pending }) => pending)
        ? 'Finish the audit.'
        : 'Put the cause right, and audit it again.'),
  ];
  return { why: sentences(why), actions: [...new Set(sentences(actions))] };
}

function sentences(candidates: (string | false | null | undefined)[]): string[] {
  return candidates.filter((candidate) => typeof candidate === 'string');
}
