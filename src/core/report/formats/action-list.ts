import { auditView } from '../../../shared/audit-view.ts';
import { UserError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/format.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import { hasCards } from '../../kinds/index.ts';
import { byRank } from '../../kinds/item-ranking.ts';
import type { Row, Selection } from '../model/selection.ts';
import { statusMark } from '../model/words.ts';
import { csv } from './csv.ts';
import { columnsNamed, withCarried } from './item-columns.ts';

/** The exposed and possible cards, most urgent first, to be joined to the merchant's own records. */
export function actionList(selection: Selection): { rows: number; content: Iterable<string> } {
  const { audit } = selection;
  if (!hasCards(audit)) {
    throw new UserError(
      'no-cards',
      'An action list is a list of cards, and this audit has none.',
      'Write a CSV report, which has every item and what to do about it.',
    );
  }
  const { 'not-checked': unchecked } = audit.totals.items.card;
  const withheld = audit.notices.filter(({ code }) => code === 'ids-withheld').map(({ text }) => text);
  const notes = [
    auditView(audit).coincidences,
    ...withheld,
    selection.onlyNewText && 'Only new matches are listed. Earlier ones may still be open.',
  ]
    .filter(Boolean)
    .join(' ');
  const columns = [
    ...columnsNamed(selection, [
      'merchant_id',
      'second_id',
      'file',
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
    ]),
  ];
  const trustworthy = unchecked === 0 && audit.status === 'complete' && !audit.demo;
  const warning = {
    action: `No card ${selection.onlyNewText && 'newly '}matched. This is not an all-clear: see the audit's status, and ${counted(unchecked, 'card')} not checked.`,
    audit_status: statusMark(audit),
    cards_not_checked: unchecked,
  };
  const rows = byRank([...matchedCards(selection)], ({ item }) => item);
  return {
    rows: rows.length,
    content: csv(withCarried(selection, columns), rows, trustworthy ? undefined : warning),
  };
}

function* matchedCards(selection: Selection): Iterable<Row> {
  for (const row of selection.rows('verdict')) {
    const matched = isMatch(row.item.verdict);
    if (matched && row.item.kind === 'card' && selection.isListed(row.item)) yield row;
    // Past a vault's entries, the rest come worst first.
    if (!matched && !row.fix) return;
  }
}
