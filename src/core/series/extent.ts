// Whether a file is all of its series, a spot check, or one that a later file has superseded.
import type { AuditFile, Extent } from '../../shared/audits.ts';
import { liveReadOf, type LiveRead } from '../../shared/origin.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { itemsOf } from '../store/item-rows.ts';
import type { StoredSeries } from '../store/series.ts';
import { currentFiles } from './history.ts';
import { overlap, rowCount, type Sample } from './overlap.ts';

/** A file that lacks more than both of these, of the last whole file's rows, is taken for a spot check. */
const MOST_LACKING = { share: 1 / 5, rows: 2 };

/** Identifies an input: it is the same for the same bytes, under one data key. */
export function inputFingerprint(files: Pick<AuditFile, 'fingerprint'>[]): string {
  return files
    .map(({ fingerprint }) => fingerprint)
    .sort()
    .join();
}

export interface NewInput {
  files: AuditFile[];
  /** The user's word on whether the file is all of its series. */
  whole: boolean | undefined;
  sample: () => Sample;
}

/** `history` is that of the series before the input was read. */
export function extentOf(db: Db, series: StoredSeries, history: StoredAudit[], input: NewInput): Extent {
  if (input.whole) return 'whole';
  const files = currentFiles(history).map(({ latest }) => latest);
  const live = liveReadOf(input);
  const fingerprint = inputFingerprint(input.files);
  const isSameInput = (audit: StoredAudit): boolean => inputFingerprint(audit.files) === fingerprint;
  // A vault that is read live and has gone back to an earlier state really has.
  const repeated = live ? undefined : files.findLast(isSameInput);
  const isSuperseded = live
    ? files.some((file) => mayBeNewer(file, live))
    : repeated
      ? files.some(
          (later) => later.firstAudit > repeated.firstAudit && holdsOtherSecrets(db, later, repeated),
        )
      : history.some(isSameInput) || (JSON.parse(series.removedFiles) as string[]).includes(fingerprint);
  if (isSuperseded) return 'older';
  if (input.whole === false) return 'partial';
  if (repeated?.extent) return repeated.extent;

  const [lastWhole] = files;
  if (lastWhole?.extent !== 'whole') return 'whole';
  // No export has both an account's own items and its organisation's, however few of them there are.
  if (!live && liveReadOf(lastWhole)?.holdsShared) return 'partial';
  const rows = rowCount(db, lastWhole.number);
  const lacking = rows - overlap(db, input.sample(), [lastWhole.number]).rows;
  return lacking > MOST_LACKING.rows && lacking > rows * MOST_LACKING.share ? 'partial' : 'whole';
}

/** A cached copy is only as new as its last sync, and would show an export's later changes as undone. */
function mayBeNewer(file: StoredAudit, { cached, syncedAt = '' }: LiveRead): boolean {
  return Boolean(cached) && !liveReadOf(file) && file.readAt > syncedAt;
}

/** A spot check that only repeats rows of a file supersedes nothing in it. */
function holdsOtherSecrets(db: Db, spotCheck: StoredAudit, file: StoredAudit): boolean {
  const secrets = `SELECT fingerprint FROM items WHERE ${itemsOf(':spot')} AND fingerprint IS NOT NULL`;
  const shared = `SELECT fingerprint FROM items WHERE ${itemsOf(':file')} AND fingerprint IN (${secrets})`;
  const values = { spot: spotCheck.number, file: file.number };
  return db.prepare(`${secrets} AND fingerprint NOT IN (${shared})`).get(values) !== undefined;
}
