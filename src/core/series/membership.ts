// Which series an audit belongs to. It joins one only on evidence, and a file's name is none.
import type { Choices } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import type { SeriesChoice } from '../../shared/series.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { logActivity } from '../store/activity.ts';
import { allAudits, findAudit, saveAudit, type StoredAudit } from '../store/audits.ts';
import { inTransaction, type Db, type Store } from '../store/database.ts';
import {
  allSeries,
  ensureSeries,
  moveAudits,
  seriesNamed,
  updateSeries,
  type StoredSeries,
} from '../store/series.ts';
import type { Intake } from '../run/intake.ts';
import type { Keys } from '../secrets/keys.ts';
import { stableKey } from '../store/marks.ts';
import { latestOf } from './history.ts';
import { seriesNameFor } from './names.ts';
import { addToSample, overlap, storedSample, type Sample } from './overlap.ts';

interface Evidence {
  kind: AuditKind;
  /** A digest of the export's own ID, where its format has one. */
  identity: string | null;
  /** Called only when there is a series that it could join. */
  sample: () => Sample;
}

/** The series that the export belongs to by its own ID, or else the one that held most of it. */
function evidentSeries(
  db: Db,
  { kind, identity, sample }: Evidence,
  own?: StoredAudit,
): SeriesChoice | undefined {
  const sameExport = identity
    ? allAudits(db).find((other) => other.identity === identity && other.id !== own?.id)
    : undefined;
  if (sameExport) return { series: sameExport.series, joinedBy: 'identity' };

  const latest = allSeries(db).flatMap(
    (series) => (series.kind === kind && latestOf(db, series.number)) || [],
  );
  if (latest.length === 0) return undefined;
  const rows = sample();
  const [best] = latest
    .map((audit) => ({ audit, share: overlap(db, rows, audit.number) }))
    .sort((first, second) => second.share - first.share || second.audit.number - first.audit.number);
  return best && best.share > 0.5 ? { series: best.audit.series, joinedBy: 'contents' } : undefined;
}

/** After the input's file, and numbered if a series has that name already. */
function newSeriesName(db: Db, kind: AuditKind, fileName: string): string {
  const stem = seriesNameFor(fileName);
  let name = stem;
  for (let count = 2; seriesNamed(db, kind, name); count++) name = `${stem} (${count})`;
  return name;
}

export interface SeriesPlanner {
  /** The input, which is sampled as a preview reads it. */
  intake: Intake;
  /** Where the audit would go, once `intake` has been read through. */
  preview(choices: Choices): SeriesChoice & { newSeries: string };
  /** Where the audit starts. */
  start(choices: Choices): Pick<StoredAudit, 'series' | 'identity' | 'awaitsSeries'>;
}

export function seriesPlanner(
  db: Db,
  intake: Intake,
  fileName: string,
  { fingerprint }: Keys,
): SeriesPlanner {
  const { kind } = intake;
  const identity = intake.identity ? stableKey('export', intake.identity) : null;
  const sample: Sample = { entries: [], items: [] };
  return {
    intake: {
      ...intake,
      async *batches(plan) {
        Object.assign(sample, { entries: [], items: [] });
        for await (const batch of intake.batches({ ...plan, fingerprint })) {
          addToSample(sample, batch.entries ?? [], batch.items);
          yield batch;
        }
      },
    },
    preview(choices) {
      const newSeries = newSeriesName(db, kind, fileName);
      const named = choices.startSeries ? newSeries : seriesName(choices.series);
      const choice: SeriesChoice | undefined = named
        ? { series: named, joinedBy: seriesNamed(db, kind, named) ? 'named' : null }
        : evidentSeries(db, { kind, identity, sample: () => sample });
      return { series: newSeries, joinedBy: null, ...choice, newSeries };
    },
    start({ series, startSeries }) {
      const named = seriesName(series);
      return {
        series: named ?? newSeriesName(db, kind, fileName),
        identity,
        awaitsSeries: !named && !startSeries,
      };
    },
  };
}

/** An audit whose series was not named starts in one of its own. Once its rows are saved, they may show another. */
export function joinEvidentSeries(db: Db, audit: StoredAudit): void {
  if (!audit.awaitsSeries) return;
  const evident = evidentSeries(db, { ...audit, sample: () => storedSample(db, audit.number) }, audit);
  audit.awaitsSeries = false;
  inTransaction(db, () => {
    if (evident) Object.assign(audit, moveTo(db, audit.id, evident.series));
    saveAudit(db, audit);
  });
}

function moveTo(
  db: Db,
  id: string,
  series: string,
): Pick<StoredAudit, 'series' | 'seriesNumber' | 'marksToReview'> {
  const { kind, seriesNumber: from, firstAudit } = findAudit(db, id);
  const seriesNumber = ensureSeries(db, kind, series);
  if (seriesNumber !== from) moveAudits(db, from, firstAudit, seriesNumber);
  return { series, seriesNumber, marksToReview: findAudit(db, id).marksToReview };
}

/** The name as it is stored; undefined for a blank one. */
function seriesName(given: string | undefined): string | undefined {
  return scrubCardNumbers(given?.trim() ?? '') || undefined;
}

function requiredName(given: string): string {
  const name = seriesName(given);
  if (!name) throw new UserError('bad-series-name', 'A series needs a name.', 'Give one that is not blank.');
  return name;
}

/** Its re-checks go with it. A name that no series has starts a new one. */
export function moveAudit(store: Store, audit: StoredAudit, to: string): void {
  inTransaction(store.db, () => {
    moveTo(store.db, audit.id, requiredName(to));
    logActivity(store, 'series', audit.id, 'The audit was moved to another series.');
  });
}

export function findSeries(db: Db, kind: AuditKind, name: string): StoredSeries {
  const series = seriesNamed(db, kind, name);
  if (series) return series;
  throw new UserError(
    'series-not-found',
    'There is no series of that name.',
    'Look it up with "exposure-audit series".',
  );
}

export function renameSeries(store: Store, kind: AuditKind, name: string, to: string): string {
  const { db } = store;
  return inTransaction(db, () => {
    const series = findSeries(db, kind, name);
    const newName = requiredName(to);
    if (newName !== name && seriesNamed(db, kind, newName)) {
      throw new UserError(
        'series-exists',
        'Another series has that name.',
        'Choose another name, or move the audits into that series.',
      );
    }
    updateSeries(db, series.number, 'name', newName);
    logActivity(store, 'series', latestOf(db, series.number)?.id ?? null, 'A series was renamed.');
    return newName;
  });
}
