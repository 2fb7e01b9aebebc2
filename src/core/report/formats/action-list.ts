import { auditView } from '../../../shared/audit-view.ts';
import { hasCards } from '../../../shared/audits.ts';
import { UserError } from '../../../shared/errors.ts';
import { FINDING_TYPES } from '../../../shared/findings.ts';
import { counted, joined, sentences } from '../../../shared/format.ts';
import { REMEDY_WORDS } from '../../../shared/remedies.ts';
import { isOwnRow, type RankedRow } from '../../../shared/table.ts';
import { isOpenStatus, isOutstanding, type ReasonCode } from '../../../shared/tasks.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import type { Engine } from '../../engine-api.ts';
import { FILE_FINDINGS } from '../../kinds/cards/advice.ts';
import { adviceFor } from '../model/advice.ts';
import { rowsOf, type Line, type ReportSelection } from '../model/selection.ts';
import { describeExtent, extentWords, statusMark } from '../model/words.ts';
import { csv, type Column } from './csv.ts';
import { columnsNamed, withCarried } from './item-columns.ts';

/** The reasons that put a card on the list. One that has only expired, say, stays off it. */
const LISTED_REASONS: ReasonCode[] = ['exposed', 'possible', 'not-checked'];

/** Support cannot erase anything from the merchant's file. */
const FILE_REMEDIES = FILE_FINDINGS.flatMap((finding) => FINDING_TYPES[finding].remedy);

const CONTACT_DETAILS = /name|mail|phone|mobile|contact|address|^tel/i;

/**
 * The cards to act on, most urgent first, to be joined to the merchant's own records. `forSupport` keeps only the open
 * ones, and the columns that it takes to contact a customer. `rows` counts only cards.
 */
export function actionList(
  engine: Engine,
  selection: ReportSelection,
  forSupport = false,
): { rows: number; content: Iterable<string> } {
  const { audit, isNew, options } = selection;
  const all = [...selection.tableRows.flatMap(linesOf), ...matchesWithoutTask(selection)];
  if (!hasCards(audit) && all.length === 0) {
    throw new UserError(
      'no-cards',
      'An action list is a list of cards, and this audit has none.',
      'Write a CSV report, which has every item and what to do about it.',
    );
  }
  const { 'not-checked': unchecked } = audit.totals.items.card;
  const withheld = audit.notices.filter(({ code }) => code === 'ids-withheld').map(({ text }) => text);
  const isForSupport = ({ tableRow }: Line): boolean =>
    tableRow?.subject !== 'file' && isOpenStatus(tableRow?.status ?? null);
  const lines = all.filter(
    (line) => (!options.onlyNew || isNew(line)) && (!forSupport || isForSupport(line)),
  );
  // A task that the audit's file does not hold has its row, and its carried columns, in another audit.
  const ids = new Set([audit.id, ...lines.flatMap(({ tableRow }) => tableRow?.auditId ?? [])]);
  const audits = new Map([...ids].map((id) => [id, engine.queries.audit({ id })]));
  const auditIdOf = ({ tableRow }: Line): string => tableRow?.auditId ?? audit.id;
  const notes = sentences([
    describeExtent(audit),
    auditView(audit).coincidences,
    ...withheld,
    selection.onlyNewText && 'Only new matches are listed. Earlier ones may still be open.',
  ]);
  const columns = [
    ...columnsNamed(selection, ['merchant_id', 'second_id']),
    {
      name: 'file',
      value: (line: Line) => line.item && audits.get(auditIdOf(line))?.files[line.item.file]?.name,
    },
    ...columnsNamed(selection, [
      'row',
      'brand',
      'last_four',
      'verdict',
      'chance_of_coincidence',
      'exposure_titles',
      'exposure_dates',
      'findings',
      'decision',
      'action',
      'audit_status',
    ]),
    { name: 'cards_not_checked', value: () => unchecked },
    { name: 'notes', value: () => notes },
    ...columnsNamed(selection, [
      'sheet',
      'line',
      'first_seen',
      'change',
      'expiry',
      'exposure_iso_dates',
      'priority',
      'why',
      'status',
      'due',
      'task',
      'found_at',
    ]),
    { name: 'audit', value: auditIdOf },
  ];
  const trustworthy = unchecked === 0 && audit.status === 'complete' && !audit.demo && !extentWords(audit);
  const warning = {
    action: `No card ${selection.onlyNewText && 'newly '}matched${forSupport ? ' and is still open' : ''}. This is not an all-clear: see the audit's status, and ${counted(unchecked, 'card')} not checked.`,
    audit_status: statusMark(audit),
    cards_not_checked: unchecked,
    notes,
  };
  const carried = [...new Set([...audits.values()].flatMap(({ carry = [] }) => carry))];
  const caution = joined(', ', [
    statusMark(audit),
    extentWords(audit)?.word,
    unchecked > 0 && `${counted(unchecked, 'card')} not checked`,
  ]);
  const shown = forSupport
    ? supportColumns(selection, lines, carried, trustworthy ? '' : caution)
    : withCarried(columns, carried);
  return {
    rows: lines.filter(({ tableRow }) => tableRow?.subject !== 'file').length,
    content: csv(shown, lines, trustworthy ? undefined : warning),
  };
}

/** `task` finds the card when the list comes back, whatever a spreadsheet has made of its ID. */
function supportColumns(
  selection: ReportSelection,
  lines: Line[],
  carried: string[],
  caution: string,
): Column<Line>[] {
  const ours: Column<Line>[] = [
    ...columnsNamed(selection, ['merchant_id']),
    ...columnsNamed(selection, ['second_id', 'row']).filter(({ name }) =>
      lines.some(({ item }) => (name === 'row' ? item && !item.hasLabel : item?.card?.reference)),
    ),
    { name: 'card', value: ({ item }) => item?.card && `${item.card.brand || 'Card'} ${item.card.last4}` },
    ...columnsNamed(selection, ['priority', 'due']),
    {
      name: 'action',
      value: (line) =>
        adviceFor(line)
          .remedies.flatMap((remedy) => (FILE_REMEDIES.includes(remedy) ? [] : REMEDY_WORDS[remedy]))
          .join(' '),
    },
    ...columnsNamed(selection, ['task']),
    ...(caution ? [{ name: 'audit_status', value: () => caution }] : []),
  ];
  const theirs = withCarried(ours, carried).slice(ours.length);
  const contact = theirs.filter(({ name }) => CONTACT_DETAILS.test(name));
  return [...contact, ...theirs.filter((column) => !contact.includes(column)), ...ours];
}

/** A task stays on the list even where this audit could not look its card up. */
function linesOf(tableRow: RankedRow): Line[] {
  const { subject, status, reasons, items, exposureIds } = tableRow;
  const isToDo = isOutstanding(status) && reasons.some((code) => LISTED_REASONS.includes(code));
  if (subject === 'file' || (subject === 'card' && isToDo && items.length === 0)) return [{ tableRow }];
  const cards = rowsOf(tableRow).filter(({ item }) => item.kind === 'card');
  // In an entry that also has a password, the task's reasons and exposures may be the password's.
  if (!isToDo || cards.length !== items.length || cards.length > 1)
    return cards.filter(({ item }) => isMatch(item.verdict) && (isToDo || isOwnRow(tableRow)));
  return cards.map(({ item }) => ({ item: { ...item, exposureIds }, tableRow }));
}

/** Matched cards that have no task. Only an older file has them: its cards that are no longer in use open none. */
function* matchesWithoutTask(selection: ReportSelection): Iterable<Line> {
  for (const row of selection.rows('verdict')) {
    if (row.tableRow?.entry) continue;
    // Past a vault's entries, the rest come worst first.
    if (!isMatch(row.item.verdict)) return;
    if (!row.tableRow && row.item.kind === 'card') yield row;
  }
}
