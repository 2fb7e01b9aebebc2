// What a login's site offers and its entry does not hold. A suggestion is no task, and counts towards nothing.
import { counted, listed } from './format.ts';
import type { SiteListStatus } from './site-lists.ts';

export const SUGGESTION_CODES = ['second-factor', 'passkey'] as const;
export type SuggestionCode = (typeof SUGGESTION_CODES)[number];

/** The user may keep either elsewhere, such as on a phone, so these speak of the entry alone. */
export const SUGGESTION_WORDS: Record<
  SuggestionCode,
  { name: string; text: string; list: '2fa' | 'passkeys' }
> = {
  'second-factor': {
    name: 'Second factor',
    text: 'The site offers a second factor; none saved here.',
    list: '2fa',
  },
  passkey: { name: 'Passkey', text: 'The site offers passkeys; none saved here.', list: 'passkeys' },
};

export interface Suggestion {
  row: number;
  label: string;
  code: SuggestionCode;
}

export function describeSuggestions(suggestions: Suggestion[]): string {
  const offers = SUGGESTION_CODES.flatMap((code) => {
    const count = suggestions.filter((one) => one.code === code).length;
    const name = SUGGESTION_WORDS[code].name.toLowerCase();
    return count > 0 ? `a ${name} for ${counted(count, 'entry', 'entries')}` : [];
  });
  return `Sites offer ${listed(offers)}, with none saved here. These are not tasks: you may keep one elsewhere.`;
}

/** The lists that the suggestions come from, which have to be credited. */
export function listsBehind(
  suggestions: Pick<Suggestion, 'code'>[],
  lists: SiteListStatus[],
): SiteListStatus[] {
  return lists.filter(({ id }) => suggestions.some(({ code }) => SUGGESTION_WORDS[code].list === id));
}
