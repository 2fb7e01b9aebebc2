// A task as a row, and what tasks call for as a list of steps, for reports and handouts alike.
import { countedItems } from '../../../shared/audits.ts';
import { counted, formatDay, listed, joined } from '../../../shared/format.ts';
import type { Entry } from '../../../shared/items.ts';
import { REMEDY_WORDS, type Remedy } from '../../../shared/remedies.ts';
import type { TableRow } from '../../../shared/table.ts';
import {
  isOpenStatus,
  isOutstanding,
  PRIORITY_WORDS,
  STATUS_WORDS,
  type Priority,
  type Subject,
} from '../../../shared/tasks.ts';
import { sum } from '../../../shared/totals.ts';
import { VERDICT_WORDS } from '../../../shared/verdicts.ts';
import type { Advice } from '../../tasks/facts.ts';
import type { Step } from '../model/steps.ts';
import { describeDecision, describeEarlierFind } from '../model/words.ts';
import type { Cell, ReportTable, Text, Tone } from './blocks.ts';
import { brief, muted, strong, table, when } from './cells.ts';

const NAMED_IN_A_STEP = 2;

export const PRIORITY_TONES: Record<Priority, Tone> = {
  urgent: 'exposed',
  high: 'dictionary',
  medium: 'accent',
  low: 'skipped',
  none: 'skipped',
};

/** The remedies that stand beside row after row. Any other is given in full. */
const IN_SHORT: Partial<Record<Remedy, string>> = {
  'clean-device': 'Clear the device of malware.',
  'change-saved': 'From a clean one, change every password used there. Add a second factor.',
  'end-sessions': 'End all sessions.',
  'change-password': 'Change the password.',
  'review-account': 'End other sessions.',
  'add-second-factor': 'Add a second factor.',
};

export function describeRemedies({ remedies }: Advice): string {
  return remedies.map((remedy) => IN_SHORT[remedy] ?? REMEDY_WORDS[remedy]).join(' ');
}

export function entryCell({ title, username }: Entry, place: (string | false)[]): Text[] {
  return [strong(title), muted(username), muted(joined(' · ', place))];
}

/** All that counts against a row, in a few words. "Not found" is left unsaid, beside what was. */
export function foundCell({ verdict, faults, items }: TableRow): Text[] {
  const unchecked = verdict !== 'not-checked' && items.some((item) => item.verdict === 'not-checked');
  return [
    ...when(verdict !== 'not-found' && verdict !== 'skipped', strong(VERDICT_WORDS[verdict].name)),
    { text: joined(', ', [...faults, unchecked && 'Partly not checked']) },
    ...items.map((item) => muted(describeEarlierFind(item))),
  ];
}

/** How urgent it is and by when, and then what to do, or what was decided. */
export function toDoCells(row: TableRow): Cell[] {
  const { status, priority, due, overdue, items, subject } = row;
  const decisions = (items.length > 0 ? items : [row]).map(({ decision }) =>
    muted(describeDecision(decision, subject)),
  );
  if (!isOpenStatus(status))
    return [[muted(status && !isOutstanding(status) ? STATUS_WORDS[status] : '')], decisions];
  return [
    [
      { text: PRIORITY_WORDS[priority], tone: PRIORITY_TONES[priority] },
      muted(due ? `Due ${formatDay(due)}` : ''),
      ...when(overdue, strong('Overdue')),
    ],
    [...decisions, { text: describeRemedies(row) }],
  ];
}

/** Each row has its name, what was found, and its `toDoCells`. */
export function taskTable(rows: Cell[][]): ReportTable {
  return table({ Item: 28, Found: 25, Priority: 14, 'What to do': 33 }, rows);
}

export function stepCell({ remedy, needs }: Step): Text[] {
  const of = Map.groupBy(needs, ({ subject }) => subject);
  const count = (subject: Subject): number => sum((of.get(subject) ?? []).map((need) => need.count ?? 1));
  const whom = listed([
    ...when(of.has('file'), 'the file itself'),
    ...when(of.has('card'), countedItems(count('card'), 'card')),
    ...when(of.has('address'), countedItems(count('address'), 'email')),
    ...when(of.has('login'), counted(count('login'), 'entry', 'entries')),
  ]);
  // A step that speaks of "this address" has to name it, even in a list that has only entries.
  const used =
    remedy === 'clean-device' && !of.has('address') ? needs.flatMap(({ addresses = [] }) => addresses) : [];
  const addresses = [...new Set(used.flatMap(({ verdict, label }) => when(verdict === 'exposed', label)))];
  const names = (of.get('address') ?? of.get('login') ?? [])
    .slice(0, NAMED_IN_A_STEP)
    .map(({ title }) => title);
  const which =
    addresses.length > 0
      ? `, saved with ${listed(addresses)}`
      : names.length > 0 && `${names.length < needs.length ? ', starting with' : ':'} ${listed(names)}`;
  // A remedy speaks of one card or password.
  const each = of.size === 1 && count(needs[0]?.subject ?? 'file') > 1 ? 'each of ' : '';
  return [strong(REMEDY_WORDS[remedy]), brief(`For ${each}${whom}${which || ''}.`, 'muted')];
}
