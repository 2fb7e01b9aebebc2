import { formatDay } from '../../../shared/format.ts';
import { describeProgress } from '../../../shared/requests.ts';
import type { Report } from '../model/report.ts';
import type { Cell, Section } from './blocks.ts';
import { muted, paragraph, strong, table, when } from './cells.ts';

export function requestsSection({ requests }: Report): Section {
  const rows = requests.map((request): Cell[] => [
    [
      strong(request.reason),
      muted(`Required on ${formatDay(request.requestedAt)} by ${request.requestedBy}`),
    ],
    [{ text: formatDay(request.due) }, ...when(request.overdue, strong('Overdue'))],
    describeProgress(request),
  ]);
  return {
    title: 'Required changes',
    blocks: when(
      rows.length > 0,
      paragraph(
        'These changes of password were required whatever the audits found. A login counts as changed only once a later export has shown another password. The counts are of this series alone.',
      ),
      table({ Reason: 52, Deadline: 18, Progress: 30 }, rows),
    ),
  };
}
