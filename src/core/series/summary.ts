import { verdictTotal, type AuditSummary } from '../../shared/audits.ts';
import { counted, formatDay } from '../../shared/format.ts';
import { takes } from '../../shared/kinds.ts';
import type { Notice } from '../../shared/notice.ts';
import { liveReadOf } from '../../shared/origin.ts';
import { pick } from '../../shared/pick.ts';
import { isSkipReason } from '../../shared/reasons.ts';
import { MEMORY_KEY_COST } from '../../shared/settings.ts';
import { siteListNotices } from '../../shared/site-lists.ts';
import { isMatch, VERDICTS } from '../../shared/verdicts.ts';
import { namedSources } from '../sources/index.ts';
import type { StoredAudit } from '../store/audits.ts';

export function summaryOf(audit: StoredAudit): AuditSummary {
  return {
    ...pick(audit, 'id', 'kind', 'name', 'series', 'extent', 'marksToReview', 'demo'),
    ...pick(audit, 'sample', 'startedAt', 'readAt', 'finishedAt', 'operator', 'appVersion', 'files'),
    ...pick(audit, 'skip', 'range', 'carry', 'siteLists', 'breachedLogins', 'sent', 'maxRequests'),
    ...pick(audit, 'totals', 'coincidences', 'stopReason', 'kept', 'keyId'),
    isOlderExport: audit.extent === 'older',
    sources: audit.sources.map(({ fromStart: _fromStart, ...use }) => use),
    ...namedSources(audit.sources.filter(({ answered }) => answered.length > 0)),
    status: audit.state === 'complete' ? 'complete' : 'incomplete',
    running: audit.state === 'running',
    notices: [
      ...ownNotices(audit),
      ...audit.inputNotices,
      ...audit.sourceNotices,
      ...siteListNotices(audit.siteLists),
    ],
    finishWith: finishWith(audit),
    exportAdvice: exportAdvice(audit),
    needsAction: needsAction(audit),
  };
}

/** Look-ups that only the file can supply: a card's, or any made without a lasting key. */
function needsFile({ imported, totals, sealedPending }: StoredAudit): boolean {
  return !imported || totals.pending > sealedPending;
}

export function finishWith(audit: StoredAudit): AuditSummary['finishWith'] {
  if (audit.state === 'complete') return null;
  // A vault's program is always at hand, so one run can finish everything.
  const readsAgain = audit.sealedPending === 0 || !audit.imported || liveReadOf(audit);
  return needsFile(audit) && readsAgain ? 'file' : 'sealed';
}

function exportAdvice(audit: StoredAudit): AuditSummary['exportAdvice'] {
  const isOwnExport = takes(audit.kind, 'manager') && !audit.sample && audit.recheckOf === null;
  if (!isOwnExport || !audit.files.some(({ plaintext, piped }) => plaintext && !piped)) return null;
  // A demo has checked nothing for real, so the export is still to be audited.
  if (audit.demo) return 'keep-for-now';
  return audit.state === 'running' || needsFile(audit) || audit.totals.unscored > 0
    ? 'keep-for-now'
    : 'delete';
}

function needsAction({ totals, imported, breachedLogins }: StoredAudit): boolean {
  return (
    !imported ||
    totals.unscored > 0 ||
    breachedLogins > 0 ||
    VERDICTS.some((verdict) => isMatch(verdict) && verdictTotal(totals, verdict) > 0) ||
    Object.values(totals.findings).some((count) => count > 0) ||
    totals.reasons.some(({ reason }) => !isSkipReason(reason) && reason !== 'left-out')
  );
}

function ownNotices(audit: StoredAudit): Notice[] {
  if (audit.state === 'running') return [];
  const { unscored, pending } = audit.totals;
  const live = liveReadOf(audit);
  const withdrawn = audit.withdrawnExposures?.length ?? 0;
  const notices: (Notice | false)[] = [
    audit.extent === 'older' && {
      code: 'older-export',
      text:
        audit.recheckOf === null && live
          ? 'This cached copy was last synced before an export of the vault was audited, so it changes nothing that the export showed. Read the vault again once it can sync.'
          : audit.recheckOf === null
            ? 'This file was audited before, and a later one has taken its place. It changes nothing that the later one showed. If it is the present state, audit it again as the whole series (--whole on the command line).'
            : `This is a re-check of an older export, read on ${formatDay(audit.readAt)}. A later export has been audited, and that shows the series' present state.`,
      serious: true,
    },
    audit.extent === 'partial' && {
      code: 'spot-check',
      text: `This is a spot check${audit.whole === false ? '' : ', as the file lacks much of what the last whole one held, or its shared items'}. Its figures cover its own rows, and the series' other tasks stay as they were. If it is all that is left, audit it again as the whole series (--whole on the command line).`,
    },
    audit.marksToReview > 0 && {
      code: 'marks-to-review',
      text: `An earlier release applied ${counted(audit.marksToReview, 'mark')} of this series to other series too. Review them, as an owner or a scope may have been meant for another vault.`,
      serious: true,
    },
    !audit.imported && {
      code: 'import-unfinished',
      text: 'The audit stopped while the file was being read, so its figures cover only part of the file, or none. Finishing it reads the file again.',
    },
    audit.imported &&
      needsFile(audit) && {
        code: 'file-needed',
        text: `${live ? 'The vault has to be read again' : 'The file is still needed'} to finish ${counted(pending - audit.sealedPending, 'item')}, because ${unsealedCause(audit)}.`,
      },
    unscored > 0 && {
      code: 'strength-unknown',
      text: `The audit was interrupted before it had rated the strength of ${counted(unscored, 'password')}. Give it the file again to rate them.`,
    },
    audit.missingDetails > withdrawn && {
      code: 'details-missing',
      text: `The details of ${counted(audit.missingDetails - withdrawn, 'exposure')} are missing, so what they concern may be ranked too low. Resuming the audit asks the service for them.`,
    },
    withdrawn > 0 && {
      code: 'details-withdrawn',
      text: `The service has no record of ${counted(withdrawn, 'exposure')} that it named, as happens when one is withdrawn. The matches stand, and are ranked without the details.`,
    },
    !audit.lastingKey && !audit.sample && { code: 'memory-key', text: MEMORY_KEY_COST },
  ];
  return notices.filter((notice) => notice !== false);
}

function unsealedCause({ kind, lastingKey, sealedPending, totals }: StoredAudit): string {
  if (takes(kind, 'keep') && !lastingKey) return 'there was no lasting key to seal its look-ups with';
  const areCards = totals.pending - sealedPending <= totals.items.card['not-checked'];
  return areCards ? 'card numbers are never stored' : 'its sealed look-ups were wiped';
}
