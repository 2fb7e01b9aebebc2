import type { AuditSummary } from '../../shared/audits.ts';
import { joined } from '../../shared/format.ts';
import type { FolderSummary } from '../../shared/items.ts';
import type { Marks } from '../../shared/marks.ts';
import type { MarksToReview } from '../../shared/series.ts';
import { section, step } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { countColumn } from './counts.ts';
import { statusLines } from './status.ts';

/** Names only the marks that differ from an unmarked entry's. */
export function describeMarks({ owner, critical, inScope, dismissed }: Marks): string {
  return joined(', ', [
    owner && `owned by ${owner}`,
    critical && 'critical',
    inScope === false && 'out of scope',
    dismissed && `no suggestion of ${dismissed.join(' or ')}`,
  ]);
}

export function* folderLines(audit: AuditSummary, folders: FolderSummary[]): Generator<string> {
  yield* statusLines(audit);
  yield* table<FolderSummary>(
    [
      { title: 'Folder', text: ({ folder }) => folder || '(no folder)', wraps: true },
      countColumn('Entries', ({ entries }) => entries),
      countColumn('To fix', ({ toFix }) => toFix),
      { title: 'Owner and scope', text: ({ marks }) => describeMarks(marks), wraps: true },
    ],
    folders,
  );
}

export function* reviewLines(id: string, toReview: MarksToReview[]): Generator<string> {
  if (toReview.length === 0) return;
  yield* section(
    'To review: an earlier release applied these to other series too',
    table<MarksToReview>(
      [
        { title: 'Audit', text: ({ auditId }) => auditId },
        {
          title: 'Folder or entry',
          text: ({ name, target }) => ('row' in target ? `${name} (row ${target.row})` : name),
          wraps: true,
        },
        { title: 'Marks', text: ({ marks }) => describeMarks(marks), wraps: true },
      ],
      toReview,
    ),
  );
  yield* step('Remove those meant for another vault:', `mark ${id} --folder NAME --clear`);
  yield* step('Then keep the rest:', `mark ${id} --confirm`);
}
