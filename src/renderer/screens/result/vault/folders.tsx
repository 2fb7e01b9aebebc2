import { Flag, KeyRound, User } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted, formatCount } from '../../../../shared/format.ts';
import type { FolderSummary } from '../../../../shared/items.ts';
import type { Marks } from '../../../../shared/marks.ts';
import { notify } from '../../../app/toasts.tsx';
import { Badge } from '../../../components/badge.tsx';
import { Button, LinkButton } from '../../../components/button.tsx';
import { Toggle } from '../../../components/fields.tsx';
import { RequireChangeDialog } from '../../../components/require-change.tsx';
import { SaveHandouts } from '../../../components/save-button.tsx';
import { PlainTable } from '../../../components/table/plain-table.tsx';
import { AssignOwner } from '../table/assign-owner.tsx';
import { NO_FOLDER } from '../table/words.ts';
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

const MARKS_COLUMN = {
  name: 'Owner and scope',
  cell: ({ marks }: { marks: Marks }) => <MarkBadges marks={marks} />,
};

interface Props {
  auditId: string;
  series: string;
  folders: FolderSummary[];
  onShow: (folder: string) => void;
}

export function Folders({ auditId, series, folders, onShow }: Props): ReactNode {
  const [chosen, setChosen] = useState<string[]>([]);
  const [dialog, setDialog] = useState<'owner' | 'require'>();
  const all = folders.map(({ folder }) => folder);

  /** The buttons are never disabled, since the focus returns to them once the selection has been cleared. */
  function open(wanted: typeof dialog): void {
    if (chosen.length > 0) setDialog(wanted);
    else notify({ text: 'Select the folders first.' });
  }

  /** With Shift, everything from the folder that was chosen last. */
  function toggle(folder: string, isRange: boolean): void {
    if (chosen.includes(folder)) return setChosen(chosen.filter((other) => other !== folder));
    const ends = [folder, isRange ? (chosen.at(-1) ?? folder) : folder].map((end) => all.indexOf(end));
    const range = all.slice(Math.min(...ends), Math.max(...ends) + 1);
    setChosen([...new Set([...chosen, ...range.filter((other) => other !== folder), folder])]);
  }

  return (
    <>
      <div className="row">
        <Toggle
          box
          label="Select all"
          checked={chosen.length === all.length}
          onChange={(checked) => setChosen(checked ? all : [])}
        />
        <Button icon={User} onPress={() => open('owner')}>
          Assign an owner…
        </Button>
        <Button icon={KeyRound} onPress={() => open('require')}>
          Require a change…
        </Button>
        <SaveHandouts options={{ id: auditId }} />
        <output className="toolbar-count">
          {chosen.length > 0 && `${counted(chosen.length, 'folder')} selected`}
        </output>
      </div>
      {dialog === 'require' && (
        <RequireChangeDialog
          on={{ series, folders: chosen }}
          onDone={() => setChosen([])}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'owner' && (
        <AssignOwner
          auditId={auditId}
          target={{ folders: chosen }}
          name={counted(chosen.length, 'folder')}
          onSaved={() => setChosen([])}
          onClose={() => setDialog(undefined)}
        />
      )}
      <PlainTable
        label="Folders"
        rows={folders}
        rowKey={(row) => row.folder}
        columns={[
          {
            name: 'Folder',
            cell: ({ folder }) => (
              <div className="toggle">
                <input
                  type="checkbox"
                  aria-label={`Select ${folder || NO_FOLDER}`}
                  checked={chosen.includes(folder)}
                  onChange={({ nativeEvent }) =>
                    toggle(folder, nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)
                  }
                />
                <LinkButton onPress={() => onShow(folder)}>{folder || NO_FOLDER}</LinkButton>
              </div>
            ),
          },
          ...(folders.some(({ marks }) => marks.owner || marks.critical !== null || marks.inScope !== null)
            ? [MARKS_COLUMN]
            : []),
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
    </>
  );
}
