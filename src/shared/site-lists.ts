// The public lists about sites, and what the window, the terminal and the reports say of our copies of them.
import { formatDay, listed } from './format.ts';
import type { Notice } from './notice.ts';

export const SITE_LIST_IDS = [
  'breaches',
  '2fa',
  'passkeys',
  'change-password-URLs',
  'shared-credentials',
] as const;
/** With `.json`, it is the list's file name in a folder or a mirror. */
export type SiteListId = (typeof SITE_LIST_IDS)[number];

export const BREACH_SOURCE = 'Have I Been Pwned';
const APPLE = "Apple's Password Manager Resources (github.com/apple/password-manager-resources), MIT licence";

/** Their licences ask for `credit` wherever they are used. */
export const SITE_LIST_WORDS: Record<SiteListId, { name: string; credit: string }> = {
  breaches: { name: 'Breached sites', credit: `${BREACH_SOURCE} (haveibeenpwned.com), CC BY 4.0` },
  '2fa': { name: 'Second factors', credit: '2FA Directory by 2factorauth (2fa.directory), MIT licence' },
  passkeys: {
    name: 'Passkeys',
    credit: 'Passkeys Directory by 2factorauth (passkeys.2fa.directory), CC BY 4.0',
  },
  'change-password-URLs': { name: 'Change-password pages', credit: APPLE },
  'shared-credentials': { name: 'Shared sign-ins', credit: APPLE },
};

/** What fetching the lists reveals. It is said wherever they can be fetched. */
export const SITE_LISTS_SEND =
  "Public lists of breached sites, second factors and passkeys are fetched whole, and again when over a week old. Their hosts see this computer's network address, and nothing of a vault.";

export interface SiteListStatus {
  id: SiteListId;
  /** A `stale` copy is over a week old, and is still used. */
  state: 'current' | 'stale' | 'missing' | 'damaged';
  /** When the copy was fetched, or taken from a folder. */
  date: string | null;
  entries: number;
  /** The day of its latest addition, where the list says. An old file can be copied on any day. */
  newest?: string;
  /** Why it could not be updated just now, as a sentence. */
  problem?: string;
}

export interface SiteLists {
  /** The user has fetched them, so an audit that is not offline fetches any that is not current. */
  refreshes: boolean;
  lists: SiteListStatus[];
}

export function hasCopy(list: SiteListStatus | undefined): list is SiteListStatus & { date: string } {
  return Boolean(list?.date);
}

/** The user has asked for the lists, whatever has become of them since. */
export function areInUse(lists: SiteListStatus[]): boolean {
  return lists.some(({ state, problem }) => state !== 'missing' || problem);
}

/** The lists that the next audit fetches, unless it is offline. */
export function listsDue({ refreshes, lists }: SiteLists): SiteListId[] {
  return refreshes ? lists.filter(({ state }) => state !== 'current').map(({ id }) => id) : [];
}

export function breachList(lists: SiteListStatus[] = []): SiteListStatus | undefined {
  return lists.find(({ id }) => id === 'breaches');
}

/** Such as "Copy of 5 Mar 2026, with additions up to 3 Mar 2026". */
export function describeCopy(list: SiteListStatus): string {
  if (!hasCopy(list)) return list.state === 'damaged' ? 'The copy is damaged' : 'No copy';
  const stale = list.state === 'stale' ? ' (stale)' : '';
  return `Copy of ${formatDay(list.date)}${stale}${list.newest ? `, with additions up to ${formatDay(list.newest)}` : ''}`;
}

export function creditOf(list: SiteListStatus): string {
  return `${SITE_LIST_WORDS[list.id].credit}. ${describeCopy(list)}.`;
}

/** The line on the list of breached sites, among the facts of a vault's audit. */
export function breachListFact(lists: SiteListStatus[] | undefined): [name: string, text: string] {
  const list = breachList(lists);
  return [
    SITE_LIST_WORDS.breaches.name,
    hasCopy(list) ? creditOf(list) : 'Not checked: this audit had no list of them',
  ];
}

function faultOf(list: SiteListStatus): string {
  if (!hasCopy(list)) return list.state;
  return `${list.state === 'stale' ? 'stale' : 'not updated'}, and the copy of ${formatDay(list.date)} is in use`;
}

/** One notice for lists that have the same fault. */
export function noticeOn(lists: SiteListStatus[]): Notice {
  const [first] = lists as [SiteListStatus];
  const names = listed(lists.map(({ id }) => SITE_LIST_WORDS[id].name.toLowerCase()));
  const hasBreaches = breachList(lists) !== undefined;
  const text = [
    `The ${lists.length > 1 ? `lists of ${names} are` : `list of ${names} is`} ${faultOf(first)}.`,
    first.problem,
    hasBreaches && (hasCopy(first) ? 'A later breach would not show.' : 'No site was checked for breaches.'),
    'Update the lists in Settings, or with "exposure-audit sites update".',
  ];
  return {
    code: `site-list-${first.state === 'current' ? 'not-updated' : first.state}`,
    text: text.filter(Boolean).join(' '),
    ...(hasBreaches && !hasCopy(first) && { serious: true }),
  };
}

/** A notice for each fault of the lists. A user who has never asked for them gets none. */
export function siteListNotices(lists: SiteListStatus[] = []): Notice[] {
  const faulty = areInUse(lists) ? lists.filter(({ state, problem }) => state !== 'current' || problem) : [];
  return [...Map.groupBy(faulty, (list) => `${faultOf(list)} ${list.problem}`).values()].map(noticeOn);
}
