import type { Change } from '../../../shared/changes.ts';
import { findingNames, findingsFromBits } from '../../../shared/findings.ts';
import type { SourceId } from '../../../shared/source-use.ts';
import { isMatch, VERDICT_WORDS, worse } from '../../../shared/verdicts.ts';
import { FILE_FINDINGS } from '../../kinds/cards/advice.ts';
import type { ComparedItem } from '../../store/compared-items.ts';
import { answeredByOf, exposureIdsOf, rowNeedsAttention, verdictOf } from '../../store/item-rows.ts';

export type ItemPair = [before: ComparedItem | undefined, after: ComparedItem | undefined];

/** What the two audits have in common. A fix cannot be shown without it. */
export interface Comparability {
  sameKey: boolean;
  /** The sources that answered both audits, from the same address or corpus. */
  sameSources: SourceId[];
  sameRange: boolean;
  oldIsWhole: boolean;
  newIsWhole: boolean;
  /** The later file is not a spot check. */
  newIsAll: boolean;
  /** Whether a row that the later file lacks could be one of its unreadable ones. */
  mayBeUnreadable: (last4?: string | null) => boolean;
}

type Judgement = Pick<Change, 'change' | 'why'>;

const matched = ({ verdict }: ComparedItem): boolean => isMatch(verdictOf(verdict));
const unchecked = ({ verdict }: ComparedItem): boolean => verdictOf(verdict) === 'not-checked';
const isEmpty = ({ verdict, findings }: ComparedItem): boolean =>
  verdictOf(verdict) === 'skipped' && findings === 0;
const unknown = (why: string): Judgement => ({ change: 'unknown', why });
const gone = (why: string): Judgement => ({
  change: 'gone',
  why: `${why} That does not show that the account or card was closed.`,
});

/** Undefined when neither audit had anything to say of the item. */
export function judgeChange([before, after]: ItemPair, comparability: Comparability): Judgement | undefined {
  if (!(before && rowNeedsAttention(before)) && !(after && rowNeedsAttention(after))) return undefined;
  if (!after) {
    if (!comparability.newIsAll) return unknown('The later file is a spot check, which does not hold it.');
    if (comparability.mayBeUnreadable(before?.last4))
      return unknown('It may be in a row that could not be read.');
    return comparability.newIsWhole
      ? gone('It is not in the later export.')
      : unknown('The later audit did not read its whole file.');
  }
  if (isEmpty(after)) return gone('It is now blank or in the trash.');
  if (!before || isEmpty(before)) {
    if (!matched(after) && after.findings === 0)
      return unknown('It is new in the export, and was not checked.');
    return comparability.oldIsWhole
      ? { change: 'new', why: 'It was not in the earlier export.' }
      : unknown('The earlier audit did not read its whole file.');
  }
  return matched(before) || matched(after)
    ? byVerdict(before, after, comparability)
    : byFindings(before, after, comparability);
}

function byVerdict(before: ComparedItem, after: ComparedItem, comparability: Comparability): Judgement {
  if (!matched(before)) {
    return {
      change: 'new',
      why: unchecked(before)
        ? 'It has a match, and was not checked before.'
        : 'It has a match that it did not have before.',
    };
  }
  if (!matched(after)) return fixedOrUnknown(before, after, comparability);
  if (after.kind === 'card' && isAnotherCard(before, after, comparability))
    return { change: 'new', why: 'The card was replaced, and the new one has a match too.' };
  const [was, is] = [verdictOf(before.verdict), verdictOf(after.verdict)];
  if (isAnotherPassword(before, after, comparability))
    return {
      change: worse(was, is) === was ? 'open' : 'new',
      why: `The password was changed, but the new one is ${VERDICT_WORDS[is].name.toLowerCase()}${was === is ? ' too' : ''}.`,
    };
  if (worse(was, is) !== was)
    return {
      change: 'new',
      why: `It went from “${VERDICT_WORDS[was].name}” to “${VERDICT_WORDS[is].name}”.`,
    };
  if (gainedExposures([before, after]).length > 0)
    return { change: 'new', why: 'It is in an exposure that it was not in before.' };
  return { change: 'open', why: 'It still has a match.' };
}

function isAnotherPassword(before: ComparedItem, after: ComparedItem, { sameKey }: Comparability): boolean {
  return after.kind === 'password' && sameKey && before.fingerprint !== after.fingerprint;
}

/** The same card, whole in one export and truncated in the other, has two fingerprints. */
function isAnotherCard(before: ComparedItem, after: ComparedItem, { sameKey }: Comparability): boolean {
  if (before.last4 !== after.last4) return true;
  return sameKey && before.full_number === after.full_number && before.fingerprint !== after.fingerprint;
}

export function gainedExposures([before, after]: ItemPair): string[] {
  const known = before ? exposureIdsOf(before) : [];
  return after ? exposureIdsOf(after).filter((id) => !known.includes(id)) : [];
}

function byFindings(before: ComparedItem, after: ComparedItem, comparability: Comparability): Judgement {
  const named = (bits: number): string => findingNames(findingsFromBits(bits));
  const gained = after.findings & ~before.findings;
  if (gained) return { change: 'new', why: `It is newly flagged: ${named(gained)}.` };
  if (after.findings) {
    const lead = isAnotherPassword(before, after, comparability)
      ? 'The password was changed, but the new one is flagged too'
      : 'It is still flagged';
    return { change: 'open', why: `${lead}: ${named(after.findings)}.` };
  }
  if (before.findings === 0 && !unchecked(after))
    return unknown('It was not checked in the earlier audit. It is not found now.');
  // These are faults of the row, which are put right with no new card.
  if (!unchecked(after) && findingsFromBits(before.findings).every((one) => FILE_FINDINGS.includes(one)))
    return { change: 'fixed', why: `It is no longer flagged: ${named(before.findings)}.` };
  return fixedOrUnknown(before, after, comparability);
}

function fixedOrUnknown(before: ComparedItem, after: ComparedItem, comparability: Comparability): Judgement {
  if (verdictOf(after.verdict) !== 'not-found') return unknown('It was not checked in the later audit.');
  if (unchecked(before)) return unknown('It was not checked in the earlier audit.');
  if (after.kind === 'email' && !comparability.sameRange)
    return unknown('The audits asked about different date ranges.');
  if (!comparability.sameKey)
    return unknown('The audits used different data keys, so a change cannot be shown.');
  if (!sameSource(before, after, comparability))
    return unknown('Another source answered in the later audit.');
  if (before.fingerprint === after.fingerprint) {
    return unknown(
      matched(before)
        ? 'It has not changed, though the source no longer lists it.'
        : 'The finding is gone, but the item itself has not changed.',
    );
  }
  if (!matched(before) && after.kind === 'password' && after.strength === null)
    return unknown('Its strength was not rated in the later audit.');
  if (after.kind === 'card' && before.last4 === after.last4)
    return unknown('It ends in the same four digits, so it may be the same card.');
  return {
    change: 'fixed',
    why: `It was changed, and the new one is not found.${after.findings ? ' The new one has another finding.' : ''}`,
  };
}

/** Whatever gave the earlier verdict has also been asked about the new secret. */
function sameSource(before: ComparedItem, after: ComparedItem, { sameSources }: Comparability): boolean {
  // The built-in list is always asked but clears nothing, so the source that cleared the new secret stands in.
  const source = before.source === null || before.source === 'built-in' ? after.source : before.source;
  return source !== null && sameSources.includes(source) && answeredByOf(after).includes(source);
}
