// Which series an audit belongs to. It joins one only on evidence, and a file's name is none.
import type { Choices, Preview } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { liveReadOf, makerOf } from '../../shared/origin.ts';
import type { SeriesChoice } from '../../shared/series.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { logActivity } from '../store/activity.ts';
import { allAudits, findAudit, saveAudit, type StoredAudit } from '../store/audits.ts';
import { inTransaction, type Db, type Store } from '../store/database.ts';
import {
  ensureSeries,
  moveAudits,
  requestReplay,
  seriesNamed,
  tidySeries,
  updateSeries,
  type StoredSeries,
} from '../store/series.ts';
import { auditStep } from '../store/tasks.ts';
import { extentOf, inputFingerprint } from './extent.ts';
import { historyOf, presentStates, stateOf } from './history.ts';
import { seriesNameFor } from './names.ts';
import { areDifferentVaults } from './origin.ts';
import { overlap, rowCount, storedSample, type Sample } from './overlap.ts';
import { restoreSuperseded } from './superseded.ts';

interface Evidence extends Pick<StoredAudit, 'kind' | 'identity' | 'isIdentityShared' | 'files'> {
  /** Called only when there is a series that it could join. */
  sample: () => Sample;
}

/** The series that the export belongs to by its own ID, or else the one that has had this file, or holds most of it. */
function evidentSeries(db: Db, evidence: Evidence, own?: StoredAudit): SeriesChoice | undefined {
  const { kind, identity, isIdentityShared } = evidence;
  const live = liveReadOf(evidence);
  const others = allAudits(db).filter((other) => other.kind === kind && other.id !== own?.id);
  const sameId = others.filter((other) => identity && other.identity === identity);
  if (sameId[0] && !isIdentityShared)
    return { series: sameId[0].series, joinedBy: live ? 'account' : 'identity' };

  const states = presentStates(db).filter(
    ({ series, files, history }) =>
      series.kind === kind &&
      files.length > 0 &&
      !history.some((other) => areDifferentVaults(evidence, other)),
  );
  if (states.length === 0) return undefined;
  const sample = evidence.sample();
  const [best] = states
    .map(({ series, files, latest }) => {
      const audits = files.map((file) => file.latest.number);
      const { share, rows } = overlap(db, sample, audits);
      // With the same ID, it is enough that the export still has most of what the series holds. That goes for a live
      // read too, which has shared items beside those of the account's own export.
      const hasSameId = sameId.some(({ seriesNumber }) => seriesNumber === series.number);
      const retained =
        hasSameId || live?.manager === makerOf(latest) ? rows / rowCount(db, audits[0] ?? 0) : 0;
      return { latest, hasSameId, share: Math.max(share, retained), rows };
    })
    .filter(({ share }) => share > 0.5)
    // A live read holds all of any small part of its vault, so there the largest is the one.
    .sort(
      (first, second) =>
        (live ? second.rows - first.rows : second.share - first.share) ||
        second.latest.number - first.latest.number,
    );
  if (best) return { series: best.latest.series, joinedBy: best.hasSameId ? 'identity' : 'contents' };
  const sameFile = others.find(
    ({ files, extent }) => extent && inputFingerprint(files) === inputFingerprint(evidence.files),
  );
  return sameFile && { series: sameFile.series, joinedBy: 'file' };
}

/** After the input's file or account, and numbered if a series has that name already. */
export function newSeriesName(db: Db, kind: AuditKind, [file]: StoredAudit['files']): string {
  const stem = file?.live ? file.name : seriesNameFor(file?.name ?? '');
  let name = stem;
  for (let count = 2; seriesNamed(db, kind, name); count++) name = `${stem} (${count})`;
  return name;
}

/** Where an input that has not been saved would go, and what it would be taken for there. */
export function planSeries(
  db: Db,
  evidence: Evidence & { demo: boolean },
  choices: Choices,
): SeriesChoice & Pick<Preview, 'newSeries' | 'extent'> {
  const { kind, files, sample } = evidence;
  const newSeries = newSeriesName(db, kind, files);
  const named = choices.startSeries ? newSeries : seriesName(choices.series);
  const choice: SeriesChoice = named
    ? { series: named, joinedBy: seriesNamed(db, kind, named) ? 'named' : null }
    : (evidentSeries(db, evidence) ?? { series: newSeries, joinedBy: null });
  const series = seriesNamed(db, kind, choice.series);
  const extent = series
    ? extentOf(db, series, historyOf(db, series.number, evidence.demo), {
        files,
        sample,
        whole: undefined,
      })
    : 'whole';
  return { ...choice, newSeries, extent };
}

/** An audit whose series was not named starts in one of its own. Once its rows are saved, they may show another. */
export function joinEvidentSeries(db: Db, audit: StoredAudit): void {
  if (!audit.awaitsSeries) return;
  const sample = (): Sample => storedSample(db, audit.number);
  const evident = evidentSeries(db, { ...audit, sample }, audit);
  audit.awaitsSeries = false;
  inTransaction(db, () => {
    if (evident) Object.assign(audit, moveTo(db, audit.id, evident.series));
    saveAudit(db, audit);
  });
}

/** Moves an audit and its re-checks to a series, which is made if need be. The caller brings the tasks up to date. */
export function moveTo(
  db: Db,
  id: string,
  series: string,
): Pick<StoredAudit, 'series' | 'seriesNumber' | 'marksToReview'> {
  const audit = findAudit(db, id);
  const { kind, seriesNumber: from, firstAudit } = audit;
  const seriesNumber = ensureSeries(db, kind, requiredName(series));
  if (seriesNumber !== from) {
    moveAudits(db, from, firstAudit, seriesNumber);
    for (const changed of [from, seriesNumber]) requestReplay(db, changed, auditStep(firstAudit));
    restoreSuperseded(db, { ...audit, number: firstAudit });
    tidySeries(db, from, firstAudit);
  }
  return { series, seriesNumber, marksToReview: findAudit(db, id).marksToReview };
}

/** The name as it is stored; undefined for a blank one. */
export function seriesName(given: string | undefined): string | undefined {
  return scrubCardNumbers(given?.trim() ?? '') || undefined;
}

function requiredName(given: string): string {
  const name = seriesName(given);
  if (!name) throw new UserError('bad-series-name', 'A series needs a name.', 'Give one that is not blank.');
  return name;
}

export function findSeries(db: Db, kind: AuditKind, name: string): StoredSeries {
  const series = seriesNamed(db, kind, name);
  if (series) return series;
  throw noSuchSeries();
}

export function noSuchSeries(): UserError {
  return new UserError(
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
    logActivity(store, 'series', stateOf(db, series)?.latest.id ?? null, 'A series was renamed.');
    return newName;
  });
}
