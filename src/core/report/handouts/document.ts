import type { AuditSummary } from '../../../shared/audits.ts';
import { isListedBreach } from '../../../shared/exposures.ts';
import { counted, formatCount, formatDay } from '../../../shared/format.ts';
import { SITE_LIST_WORDS } from '../../../shared/site-lists.ts';
import { STATUS_WORDS } from '../../../shared/tasks.ts';
import type { ReportBlock, Cell, ReportDocument, ReportTable } from '../document/blocks.ts';
import { heading, joined, muted, note, paragraph, strong, table, when } from '../document/cells.ts';
import { fromLetterhead, warningsOf } from '../document/document.ts';
import { foundCell, siteText, urgencyCell } from '../document/findings.ts';
import { remediesTable, remedyLetters } from '../document/remedies.ts';
import type { Letterhead } from '../model/report.ts';
import { extentWords } from '../model/words.ts';
import type { Handout } from './handouts.ts';

/** One owner's to-do list. `filterText` says which part of the audit it is drawn from, if not the whole. */
export function handoutDocument(
  audit: AuditSummary,
  letterhead: Letterhead,
  handout: Handout,
  filterText: string,
): ReportDocument {
  const { owner, entries, unchecked, open, remedies } = handout;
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
        ? `Of ${whose}, ${formatCount(open.length)} ${open.length === 1 ? 'needs' : 'need'} attention. Start at the top of the list, and apply each entry's remedies in the order given.`
        : `The audit found nothing open in ${whose}. No source knows every exposure.`,
    ),
    ...when(extentWords(audit), paragraph('The list has what is open from other audits too.')),
    ...when(filterText, paragraph(`${filterText}.`)),
    ...when<ReportBlock>(
      open.length > 0,
      heading('Remedies'),
      remediesTable(remedies, 'Entries'),
      heading('To do'),
      toDo(handout),
    ),
    ...when(
      open.some(({ row }) => row.exposureIds.some(isListedBreach)),
      note(`Breaches of sites are from ${SITE_LIST_WORDS.breaches.credit}.`),
    ),
    note(
      'Open each site from the password manager, and save the new password there. Never send a password in reply.',
    ),
  ];
  return {
    title: 'Passwords to fix',
    reference: audit.id,
    ...fromLetterhead(letterhead, `Audit ${audit.id}`),
    byline: [
      ['For', owner ?? 'Entries with no owner'],
      ['Audit', audit.name],
      ['Audited', formatDay(audit.startedAt)],
      ['From', letterhead.preparer || audit.operator],
    ],
    warnings: warningsOf(audit),
    summary,
    sections: [],
  };
}

function toDo({ open, remedies }: Handout): ReportTable {
  const letters = remedyLetters(remedies);
  const list = table(
    { Entry: 26, Where: 21, Priority: 15, Found: 22, Remedies: 10 },
    open.map(({ row, folders }): Cell[] => [
      [strong(row.title), muted(row.entry?.username ?? '')],
      [siteText(row.entry), muted(joined(folders, ' · '))],
      urgencyCell(row),
      [...when(row.status === 'unchanged', strong(STATUS_WORDS.unchanged)), ...foundCell(row)],
      [strong(letters(row.actions))],
    ]),
  );
  return {
    ...list,
    columns: [{ name: 'Done', width: 6, checkbox: true }, ...list.columns],
    rows: list.rows.map((row) => ['', ...row]),
  };
}
