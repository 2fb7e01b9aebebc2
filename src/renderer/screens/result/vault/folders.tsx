import { Flag, FolderOpen, User } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../../../shared/format.ts';
import type { FolderSummary } from '../../../../shared/items.ts';
import type { Marks } from '../../../../shared/marks.ts';
import { Badge } from '../../../components/badge.tsx';
import { LinkButton } from '../../../components/button.tsx';
import { Answer, Empty } from '../../../components/states.tsx';
import { PlainTable } from '../../../components/table/plain-table.tsx';
import type { Query } from '../../../data/use-query.ts';
import { NO_FOLDER } from './fix-toolbar.tsx';
import { EditMarks } from './marks-dialog.tsx';

export function MarkBadges({ marks: { owner, critical, inScope } }: { marks: Marks }): ReactNode {
  return (
    <div className="row">
      {owner && (
        <Badge icon={User} hint="Owner">
          <span className="truncate">{owner}</span>
        </Badge>
      )}
      {critical !== null &&
        (critical ? (
          <Badge tone="info" icon={Flag}>
            Critical
          </Badge>
        ) : (
          <Badge>Not critical</Badge>
        ))}
      {inScope !== null && <Badge>{inScope ? 'In scope' : 'Out of scope'}</Badge>}
    </div>
  );
}

interface Props {
  auditId: string;
  folders: Query<FolderSummary[]>;
  onShow: (folder: string) => void;
}

export function Folders({ auditId, folders, onShow }: Props): ReactNode {
  return (
    <Answer query={folders}>
      {(rows) =>
        rows.length === 0 ? (
          <Empty icon={FolderOpen} title="This vault has no folders">
            You can still mark single entries, from the fix list.
          </Empty>
        ) : (
          <PlainTable
            label="Folders"
            rows={rows}
            rowKey={(row) => row.folder}
            columns={[
              {
                name: 'Folder',
                cell: ({ folder }) => (
                  <LinkButton onPress={() => onShow(folder)}>{folder || NO_FOLDER}</LinkButton>
                ),
              },
              { name: 'Marks', cell: ({ marks }) => <MarkBadges marks={marks} /> },
              {
                name: 'Entries',
                width: 90,
                className: 'right roomy-only',
                cell: (row) => formatCount(row.entries),
              },
              {
                name: 'To fix',
                width: 90,
                className: 'right roomy-only',
                cell: (row) => formatCount(row.toFix),
              },
              {
                name: 'Actions',
                width: 140,
                className: 'right',
                cell: ({ folder, marks }) => (
                  <EditMarks auditId={auditId} name={folder || NO_FOLDER} target={{ folder }} marks={marks} />
                ),
              },
            ]}
          />
        )
      }
    </Answer>
  );
}
