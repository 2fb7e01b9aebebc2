// What people have said of the findings.
import { formatDay } from '../../../shared/format.ts';
import {
  isLongAcceptance,
  LONG_ACCEPTANCE,
  type Decision,
  type PastDecision,
} from '../../../shared/marks.ts';
import { isOwnRow } from '../../../shared/table.ts';
import { isOutstanding, STATUS_WORDS, wordsFor } from '../../../shared/tasks.ts';
import type { Status, Subject } from '../../../shared/tasks.ts';
import type { Report } from '../model/report.ts';
import { describeDecisionState } from '../model/words.ts';
import type { Cell, Limits, Section, Text } from './blocks.ts';
import {
  muted,
  note,
  paragraph,
  paragraphs,
  remainder,
  rowCell,
  strong,
  table,
  verdictCell,
  when,
} from './cells.ts';

export function decisionStateCell(
  decision: Decision | PastDecision,
  status?: Status | null,
  subject?: Subject,
): Text[] {
  const isInForce = !('ended' in decision) && !decision.lapsed && status !== 'gone';
  return [
    strong(wordsFor(subject).decision[decision.kind]),
    muted(describeDecisionState(decision, status, subject)),
    muted(decision.until && !isInForce ? `End date: ${formatDay(decision.until)}` : ''),
    ...when<Text>(isLongAcceptance(decision), { text: LONG_ACCEPTANCE, tone: 'possible' }),
  ];
}

export function reasonCell(decision: Decision | PastDecision): Text[] {
  return [
    { text: decision.reason },
    muted(decision.owner && `Owner: ${decision.owner}`),
    muted(decision.approver ? `Approver: ${decision.approver}` : ''),
    muted(decision.ticket ? `Ticket: ${decision.ticket}` : ''),
    muted(`Recorded ${formatDay(decision.decidedAt)} by ${decision.decidedBy}`),
  ];
}

export function decisionsSection({ audit, decisions, filter }: Report, { tasks, others }: Limits): Section {
  // "Done" is said in bulk, and must not crowd out the decisions that an assessor looks for.
  const { done = [], weighty = [] } = Object.groupBy(decisions, ({ decision }) =>
    decision.kind === 'done' ? 'done' : 'weighty',
  );
  const shown = new Set([...weighty.slice(0, tasks), ...done.slice(0, Math.max(0, others - weighty.length))]);
  const rows = decisions
    .filter((one) => shown.has(one))
    .map(({ row, decision }): Cell[] => [
      rowCell(audit, row),
      [
        ...(isOwnRow(row) ? verdictCell(audit, row.items[0]?.kind ?? 'password', row.verdict) : []),
        muted(row.status && !isOutstanding(row.status) ? STATUS_WORDS[row.status] : ''),
      ],
      decisionStateCell(decision, row.status, row.subject),
      reasonCell(decision),
    ]);
  return {
    title: 'Decisions',
    blocks: when(
      rows.length > 0,
      paragraph(
        `The decisions on this series, oldest first: lapsed, withdrawn and replaced ones too, and those on items since fixed${filter ? '' : ' or gone'}. A decision changes no verdict, count or control result. Approvers and tickets are as typed.`,
      ),
      table({ Item: 24, Verdict: 16, Decision: 28, Reason: 32 }, rows),
      ...remainder(rows.length, decisions.length, 'The Excel workbook'),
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
