// How old a password is, by its export and by our own history.
import { dayOf } from '../../shared/days.ts';
import type { FileRow } from '../kinds/file-rows.ts';
import type { PasswordAge } from '../kinds/vault/exposure-reasons.ts';
import { vaultRows } from '../kinds/vault/file-rows.ts';
import { memoize } from '../memoize.ts';
import type { Pair } from '../series/pairing.ts';
import { auditsOfSeries, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import type { StoredEntry } from '../store/entries.ts';
import { readPasswordAges, writePasswordAges, type SeenChange } from '../store/password-ages.ts';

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

/** A password that differs from the last file's was set between the two. One that is the same keeps what was known. */
export function passwordChanges(
  db: Db,
  audit: StoredAudit,
  pairs: Pair<FileRow>[],
  step: number,
): Map<number, SeenChange> {
  const changesIn = memoize((file: number) => readPasswordAges(db, file));
  const found = new Map<number, SeenChange>();
  for (const [before, after, isSure] of audit.extent === 'older' ? [] : pairs) {
    if (!before?.entry || !after?.entry || before.file >= after.file) continue;
    const earlier = before.items.filter(({ kind }) => kind === 'password');
    const isComparable =
      isSure &&
      before.audit.keyId === audit.keyId &&
      earlier.length > 0 &&
      earlier.every((one) => one.fingerprint && !one.guess);
    for (const { kind, fingerprint, guess, number } of after.items) {
      if (kind !== 'password' || !fingerprint || guess) continue;
      const same = earlier.find((one) => one.fingerprint === fingerprint);
      const change = same
        ? changesIn(before.file).get(same.number)
        : isComparable && { earliest: dayOf(before.audit.readAt), latest: dayOf(audit.readAt) };
      if (change) found.set(number, change);
    }
  }
  writePasswordAges(db, audit.firstAudit, step, found);
  return readPasswordAges(db, audit.firstAudit);
}
