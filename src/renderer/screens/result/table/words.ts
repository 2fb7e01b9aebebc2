import type { Entry } from '../../../../shared/items.ts';

export const NO_FOLDER = 'No folder';

/** The username and the site, to tell entries of one title apart. */
export function loginWords({ username, site }: Entry): string {
  return [username, site.replace(/^https:\/\//, '')].filter(Boolean).join(' · ');
}
