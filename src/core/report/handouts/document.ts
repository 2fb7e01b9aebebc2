import type { AuditSummary } from '../../../shared/audits.ts';
import { isListedBreach } from '../../../shared/exposures.ts';
import { counted, formatCount, formatDay } from '../../../shared/format.ts';
import { SITE_LIST_WORDS } from '../../../shared/site-lists.ts';
import type { ReportBlock, Cell, ReportDocument, ReportTable } from '../document/blocks.ts';
import { heading, note, paragraph, strong, when } from '../document/cells.ts';
import { fromLetterhead, warningsOf } from '../document/document.ts';
import { entryCell, foundCell, stepCell, taskTable, toDoCells } from '../document/tasks.ts';
import type { Letterhead } from '../model/report.ts';
import { stepsFor } from '../model/steps.ts';
import { extentWords } from '../model/words.ts';
import type { Handout } from './handouts.ts';

/** One owner's to-do list, which is never cut short. `filterText` says which part of the audit it is drawn from, if not the whole. */
export function handoutDocument(
  audit: AuditSummary,
  letterhead: Letterhead,
  handout: Handout,
  filterText: string,
): ReportDocument {
  const { owner, entries, unchecked, open } = handout;
  const steps = stepsFor(open.map(({ row }) => row)).map(stepCell);
  const kinds = new Set(open.flatMap(({ row }) => row.items.map(({ kind }) => kind)));
  const isOnlyCards = kinds.has('card') && !kinds.has('password');
  // Only a whole file holds all of an owner's entries.
  const all = extentWords(audit) ? 'entries' : counted(entries, 'entry', 'entries');
  const whose = owner === null ? `the ${all} with no owner` : `your ${all}`;
  const summary: ReportBlock[] = [
    ...when<ReportBlock>(unchecked > 0, {
      type: 'callout',
      tone: 'not-checked',
      title: `${counted(unchecked, 'entry was', 'entries were')} not checked, and may be exposed.`,
      text: 'Whoever ran the audit can say which, and why.',
    }),
    paragraph(
      open.length > 0
        ? `Of ${whose}, ${formatCount(open.length)} ${open.length === 1 ? 'needs' : 'need'} attention.`
        : `The audit found nothing open in ${whose}. No source knows every exposure.`,
    ),
    ...when(
      extentWords(audit),
      paragraph(
        'The list has what is open from other audits too. An entry that those could not check is not on it, and may be exposed.',
      ),
    ),
    ...when(filterText, paragraph(`${filterText}.`)),
    ...when<ReportBlock>(steps.length > 0, heading('What to do, in this order'), {
      type: 'list',
      numbered: true,
      items: steps,
    }),
    ...when(open.length > 0, heading('Your list, most urgent first'), toDo(handout)),
    ...when(
      open.some(({ row }) => row.exposureIds.some(isListedBreach)),
      note(`Breaches of sites are from ${SITE_LIST_WORDS.breaches.credit}.`),
    ),
    ...when(
      !isOnlyCards,
      note(
        'Open each site from the password manager, and save the new password there. Never send a password in reply.',
      ),
    ),
  ];
  return {
    title: isOnlyCards ? 'Cards to fix' : `Passwords ${kinds.has('card') ? 'and cards ' : ''}to fix`,
    reference: audit.id,
    ...fromLetterhead(letterhead, `Audit ${audit.id}`),
    byline: [
      ['For', owner ?? 'Entries with no owner'],
      ['Series', audit.series],
      ['Audited', formatDay(audit.startedAt)],
      ...when<[string, string]>(letterhead.preparer, ['From', letterhead.preparer]),
    ],
    warnings: warningsOf(audit),
    summary,
    sections: [],
  };
}

function toDo({ open }: Handout): ReportTable {
  const list = taskTable(
    open.map(({ row, folders }): Cell[] => [
      row.entry
        ? entryCell(row.entry, [row.entry.site.replace(/^https:\/\//, ''), ...folders])
        : [strong(row.title)],
      foundCell(row),
      ...toDoCells(row),
    ]),
  );
  return {
    ...list,
    columns: [{ name: 'Done', width: 6.5, checkbox: true }, ...list.columns],
    rows: list.rows.map((row) => ['', ...row]),
  };
}
