// What people have said of the findings.
import { formatDay } from '../../../shared/format.ts';
import { DECISION_WORDS } from '../../../shared/marks.ts';
import type { Report } from '../model/report.ts';
import { decisionStanding } from '../model/words.ts';
import type { Cell, Section } from './blocks.ts';
import { itemCell, muted, note, paragraph, paragraphs, strong, table, verdictCell, when } from './cells.ts';

export function decisionsSection({ audit, decisions }: Report): Section {
  const rows = decisions.map(({ item, decision }): Cell[] => [
    itemCell(audit, item),
    verdictCell(audit, item.kind, item.verdict),
    [strong(DECISION_WORDS[decision.kind]), muted(decisionStanding(decision))],
    [
      { text: decision.reason },
      muted(decision.owner && `Owner: ${decision.owner}`),
      muted(`Recorded ${formatDay(decision.decidedAt)} by ${decision.decidedBy}`),
    ],
  ]);
  return {
    title: 'Decisions',
    blocks: when(
      rows.length > 0,
      paragraph(
        'Every decision recorded against an item is listed, lapsed ones too. A decision changes no verdict, count or control result.',
      ),
      table({ Item: 26, Verdict: 18, Decision: 22, Reason: 34 }, rows),
    ),
  };
}

export function reviewSection({ review }: Pick<Report, 'review'>): Section {
  if (!review) return { title: 'Review', blocks: [] };
  return {
    title: 'Review',
    blocks: [
      {
        type: 'facts',
        facts: [
          ['Reviewer', review.reviewer || 'Not stated'],
          ['Date', review.date ? formatDay(review.date) : 'Not stated'],
          ['Response', paragraphs(review.response || 'Not stated')],
        ],
      },
      note(
        'The name, date and response are as typed by whoever wrote this report. Nothing has checked them, and they are not a signature.',
      ),
    ],
  };
}
