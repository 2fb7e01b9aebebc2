import type { VaultEntry } from '../../import/vault/vault.ts';
import { scrubCardNumbers } from '../../scrub.ts';
import type { StoredEntry } from '../../store/entries.ts';
import { stableKey } from '../../store/marks.ts';
import { loginHost, looksLikeUrl, siteOf } from './sites.ts';
import { shortened, type Withholding } from './withholding.ts';

/** A shorter ID is a counter, which names another entry in the next export. */
const SHORTEST_LASTING_ID = 16;

export function firstSite({ urls }: VaultEntry): string {
  return urls.map(siteOf).find(Boolean) ?? '';
}

/** The part of each entry that is stored in plain. */
export function storedEntries(entries: VaultEntry[], withholding: Withholding): StoredEntry[] {
  const occurrences = new Map<string, number>();
  return entries.map((entry, index) => {
    const storable = (text: string): string =>
      withholding.givesAway(entry, text) ? '' : shortened(text.trim());
    const site = storable(firstSite(entry));
    const username = storable(entry.usernames[0] ?? '');
    const title = entry.title.trim()
      ? storable(looksLikeUrl(entry.title) ? siteOf(entry.title) : entry.title)
      : loginHost(site);
    const identity =
      entry.id && entry.id.length >= SHORTEST_LASTING_ID
        ? stableKey('id', entry.id)
        : stableKey('names', site, username, title);
    const occurrence = (occurrences.get(identity) ?? 0) + 1;
    occurrences.set(identity, occurrence);
    return {
      row: index + 1,
      key: occurrence === 1 ? identity : `${identity}.${occurrence}`,
      title,
      site,
      username,
      folder: storable(scrubCardNumbers(entry.folder)),
      state: entry.state,
      hasOneTimeCode: entry.hasOneTimeCode,
      passwordChangedAt: entry.passwordChangedAt ?? null,
    };
  });
}
