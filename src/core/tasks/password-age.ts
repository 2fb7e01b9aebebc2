// How old a password is, by its export and by our own history.
import { dayOf } from '../../shared/days.ts';
import type { PasswordAge } from '../kinds/vault/exposure-reasons.ts';
import { vaultRows } from '../kinds/vault/file-rows.ts';
import { memoize } from '../memoize.ts';
import { auditsOfSeries, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import type { StoredEntry } from '../store/entries.ts';
import type { SeenChange } from '../store/password-ages.ts';

/**
 * The export's own date stands, unless we have seen another password there since. With neither, the password is no
 * newer than its entry's last edit, or than the file. Neither of those shows how much older it is.
 */
export function ageOf(
  { passwordChangedAt, editedAt }: StoredEntry,
  seen: SeenChange | undefined,
  { readAt }: StoredAudit,
): PasswordAge {
  const stated = passwordChangedAt?.slice(0, 10);
  if (stated && stated >= (seen?.earliest ?? '')) return { earliest: stated, latest: stated };
  const latest = seen?.latest ?? dayOf(readAt);
  const isBound = editedAt !== undefined && editedAt < latest && editedAt >= (seen?.earliest ?? '');
  return { earliest: seen?.earliest, latest: isBound ? editedAt : latest };
}

/** Tells whether the last whole file before a day had this password for this site. Files are read as they are needed. */
export function earlierFiles(
  db: Db,
  audit: StoredAudit,
): (site: string, fingerprint: string, day: string) => boolean {
  let files: StoredAudit[] | undefined;
  const loginsIn = memoize(
    (file: StoredAudit) =>
      new Set(
        vaultRows(db, file).flatMap((row) => row.items.map((item) => `${row.site} ${item.fingerprint}`)),
      ),
  );
  return (site, fingerprint, day) => {
    files ??= auditsOfSeries(db, audit.seriesNumber)
      .filter(
        ({ firstAudit, demo, extent }) =>
          firstAudit < audit.firstAudit && demo === audit.demo && extent === 'whole',
      )
      .sort((first, second) => second.firstAudit - first.firstAudit);
    const file = files.find(({ readAt }) => dayOf(readAt) < day);
    return file !== undefined && loginsIn(file).has(`${site} ${fingerprint}`);
  };
}
