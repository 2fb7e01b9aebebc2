import { ACTIVITY_WORDS, describeBreak, type Activity } from '../../shared/activity.ts';
import { formatCount, formatUtc, joined } from '../../shared/format.ts';
import { describePeriod, HISTORY_LIMITS, INCOMPLETE_PERIOD, type PackCheck } from '../../shared/reports.ts';
import { bullets, facts, paragraph, step } from '../terminal/layout.ts';
import { DEMO_WARNING, warningLines } from './status.ts';

const TOP_EVENTS = 20;

function pinSentence({ pinnable, pinMatches }: PackCheck): string {
  if (pinMatches) return 'It is the key that you pinned.';
  return pinnable
    ? "Anyone can sign a pack. To know who signed this one, get the signer's fingerprint by another route and give it with --pin."
    : 'It was signed with a key held only in memory, so its signer cannot be pinned.';
}

export function* packLines(check: PackCheck): Generator<string> {
  const { valid, audit, period, activity, history } = check;
  const signedAt = (audit ?? period)?.signedAt;
  yield* valid
    ? paragraph('VERIFIED: the pack is unchanged since it was signed.', { style: ['bold', 'green'] })
    : paragraph('FAILED: do not rely on this pack.', { style: ['bold', 'red'] });
  yield* bullets(check.faults);
  yield* facts([
    ['Audit', audit && `${audit.id}: ${audit.name}`],
    ['Period', period && describePeriod(period)],
    ['Signed', signedAt && formatUtc(signedAt)],
    ['Signer', check.fingerprint],
    ['Log head', activity && `${activity.head} (event ${activity.events})`],
  ]);
  if (valid) yield* paragraph(pinSentence(check));
  if (history?.result === 'unchanged') yield* paragraph(`${history.text} ${HISTORY_LIMITS}`);
  yield* warningLines(activity !== null && describeBreak(activity));
  yield* warningLines(period?.complete === false && `INCOMPLETE: ${INCOMPLETE_PERIOD}`);
  yield* warningLines(audit?.demo === true && DEMO_WARNING);
  yield* warningLines(audit?.complete === false && 'INCOMPLETE: the audit still had look-ups to make.');
}

export function* activityLines(events: Activity[], top = TOP_EVENTS): Generator<string> {
  if (events.length === 0) yield* paragraph('Nothing has been done yet.');
  for (const { at, who, kind, auditId, detail, fileSha256 } of events.slice(0, top)) {
    const heading = joined('  ', [formatUtc(at), ACTIVITY_WORDS[kind], auditId, `by ${who}`]);
    yield* paragraph(heading, { style: 'bold' });
    yield* paragraph(detail, { lead: '  ' });
    if (fileSha256) yield* paragraph(`SHA-256 ${fileSha256}`, { lead: '  ' });
  }
  if (events.length > top)
    yield* ['', ...step(`${formatCount(events.length - top)} earlier:`, 'activity --all')];
}
