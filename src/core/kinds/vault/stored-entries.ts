import { readAddress } from '../../import/addresses/address-value.ts';
import type { VaultEntry } from '../../import/vault/vault.ts';
import { scrubCardNumbers } from '../../scrub.ts';
import { keyOfNames, type StoredEntry } from '../../store/entries.ts';
import { stableKey } from '../../store/marks.ts';
import { minorKind } from './minor-entries.ts';
import { firstLink, loginHost, looksLikeUrl, type Link } from './sites.ts';
import { shortened, type Redaction } from './redaction.ts';

/** A shorter ID is a counter, which names another entry in the next export. */
const SHORTEST_LASTING_ID = 16;

/** Gives the part of an entry that is stored. Call it for each of a vault's entries, in order. */
export function entryRedactor(
  redaction: Redaction,
  today: Date,
): (entry: VaultEntry, index: number) => StoredEntry {
  const occurrences = new Map<string, number>();
  return (entry, index) => {
    const secrets = redaction.secretsOf(entry);
    const storable = (text: string): string => (secrets.areIn(text) ? '' : shortened(text.trim()));
    const storableSite = ({ url, site }: Link): string => (secrets.areInHost(url) ? '' : storable(site));
    const link = firstLink(entry.urls);
    const site = storableSite(link);
    const otherSites = new Set(
      entry.urls
        .slice(1)
        .map((url) => storableSite(firstLink([url])))
        .filter((one) => one && one !== site),
    );
    const username = storable(usefulUsername(entry));
    // Browsers name an entry after its host.
    const isWithheldHost = site === '' && loginHost(entry.title) === loginHost(link.site);
    const title =
      entry.title.trim() === '' || isWithheldHost
        ? loginHost(site)
        : looksLikeUrl(entry.title)
          ? storableSite(firstLink([entry.title]))
          : storable(entry.title);
    const folders = [entry.folder, ...(entry.otherFolders ?? [])]
      .map((folder) => storable(scrubCardNumbers(folder)))
      .filter(Boolean);
    const identity =
      entry.id && entry.id.length >= SHORTEST_LASTING_ID
        ? stableKey('id', entry.id)
        : keyOfNames(site, username, title);
    const occurrence = (occurrences.get(identity) ?? 0) + 1;
    occurrences.set(identity, occurrence);
    return {
      row: index + 1,
      key: occurrence === 1 ? identity : `${identity}.${occurrence}`,
      title,
      site,
      username,
      folders: folders.length > 0 ? [...new Set(folders)] : [''],
      state: entry.state,
      hasOneTimeCode: entry.hasOneTimeCode,
      minor: minorKind(entry, today),
      passwordChangedAt: entry.passwordChangedAt ?? null,
      otherSites: otherSites.size > 0 ? [...otherSites] : undefined,
      editedAt: entry.editedAt?.slice(0, 10),
      hasPasskey: entry.hasPasskey,
    };
  };
}

/** With no password to fix, only an address has a use. Any other username may be the password, misplaced. */
function usefulUsername({ passwords, usernames: [username = ''] }: VaultEntry): string {
  return passwords.length > 0 || readAddress(username).form === 'address' ? username : '';
}
