// What counts against an entry of a vault, and what its owner should do.
import { CHANGE_PASSWORD, type Risk } from '../../../../shared/findings.ts';
import { areDecided, needsAttention, type Entry, type Item } from '../../../../shared/items.ts';
import { CLEAN_DEVICE, isInMalwareLog } from '../../addresses/advice.ts';
import { CARD_RISKS } from '../../cards/advice.ts';
import { itemRisks, rank, type MatchRisks, type Ranking } from '../../ranking.ts';

const REVIEW = "End the account's other sessions, and look through its recent activity.";
const REPLACED = 'The password was changed, but the new one needs changing too.';
const SECOND_FACTOR = 'Turn on a second factor, if the site offers one.';
const CHANGE_UNLESS_NEWER = {
  exposure: 'Change the password, unless you know that it is newer than the exposure.',
  infection: 'Change the password, unless it is newer than the infection.',
};

export const PASSWORD_RISKS = {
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
} satisfies MatchRisks;

/** A card in a vault is the user's own. */
const OWN_CARD_RISKS: MatchRisks = {
  exposed: {
    ...CARD_RISKS.exposed,
    remedy: ['Ask the issuer to replace the card, and check its recent statements.'],
  },
  possible: { ...CARD_RISKS.possible, remedy: ['Audit the whole card number, or ask the issuer about it.'] },
};

export type NamedRisk = Risk & { name: string };

/** What the exposures of an entry's site and addresses say of its password. */
export const EXPOSURE_RISKS = {
  siteSinceChange: {
    name: 'Site exposed since change',
    points: 40,
    reason: 'This very site was exposed after the password was last changed.',
    remedy: [CHANGE_PASSWORD, REVIEW],
  },
  addressWithPassword: {
    name: 'Address exposed too',
    points: 25,
    reason:
      'Its address is in a malware or cleartext exposure, so attackers may hold both halves of the login.',
    remedy: [CHANGE_PASSWORD, REVIEW],
  },
  siteUndated: {
    name: 'Site exposed',
    points: 15,
    reason: 'This very site was exposed, and the dates do not show that the password has changed since.',
    remedy: [CHANGE_UNLESS_NEWER.exposure],
  },
  addressInMalware: {
    name: 'Address in malware log',
    points: 8,
    reason: 'Its address is in a malware exposure, and such malware takes every saved password.',
    remedy: [CHANGE_UNLESS_NEWER.infection],
  },
} satisfies Record<string, NamedRisk>;

/** `items` are the entry's passwords and cards, and `sharedBy` counts the entries that have its password. */
export function rankEntry(
  entry: Entry,
  items: Item[],
  addresses: Item[],
  exposureRisks: Risk[],
  sharedBy: number,
): Ranking {
  const flagged = items.filter(needsAttention);
  const own = flagged.flatMap((item) =>
    itemRisks(item, item.kind === 'card' ? OWN_CARD_RISKS : PASSWORD_RISKS, sharedBy),
  );
  const { actions, ...ranking } = rank([...own, ...exposureRisks], {
    critical: entry.critical,
    hasOneTimeCode: entry.hasOneTimeCode,
    outOfScope: !entry.inScope,
    decided: areDecided(items),
  });
  const mustChange = actions.includes(CHANGE_PASSWORD);
  const isConditional = (action: string): boolean => Object.values(CHANGE_UNLESS_NEWER).includes(action);
  return {
    ...ranking,
    why: [...(items.some(({ isReplaced }) => isReplaced) ? [REPLACED] : []), ...ranking.why],
    actions: [
      // Malware that is still there would take the new password too.
      ...(addresses.some(isInMalwareLog) && (mustChange || actions.some(isConditional))
        ? [CLEAN_DEVICE]
        : []),
      ...actions.filter((action) => !(mustChange && isConditional(action))),
      ...(actions.includes(REVIEW) && !entry.hasOneTimeCode ? [SECOND_FACTOR] : []),
    ],
  };
}
