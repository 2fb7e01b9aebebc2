import { Check, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, joined } from '../../../../shared/format.ts';
import { describeTally, wordsFor, type TaskProgress, type Subject } from '../../../../shared/tasks.ts';
import type { AuditKind } from '../../../../shared/verdicts.ts';
import { Button } from '../../../components/button.tsx';
import { MenuButton } from '../../../components/menu-button.tsx';
import { useDocumentEvent } from '../../../data/use-document-event.ts';
import { isEmpty, type Selected } from './selection.ts';
import type { Action, Actions } from './use-actions.ts';

export type Command = Action | 'decide' | 'list' | 'require' | 'owner' | 'select-all' | 'select-none';

const KEYS: Record<string, Command> = { d: 'done', e: 'decide', r: 'reopen', escape: 'select-none' };
const CONTROL_KEYS: Record<string, Command> = { a: 'select-all', c: 'copy', z: 'undo' };

interface Props {
  kind: AuditKind;
  /** What the buttons would act on. */
  subject: Subject | AuditKind;
  progress: TaskProgress | undefined;
  selected: Selected;
  /** Rows that pass the filters, where known. */
  total: number | null;
  hasRows: boolean;
  hasLogins: boolean;
  actions: Actions;
  onCommand: (command: Command) => void;
}

function useShortcuts(onCommand: Props['onCommand']): void {
  useDocumentEvent('keydown', (event) => {
    const { target, key, ctrlKey, metaKey } = event;
    const command = (ctrlKey || metaKey ? CONTROL_KEYS : KEYS)[key.toLowerCase()];
    if (!command || event.altKey || event.shiftKey || event.repeat || event.defaultPrevented) return;
    if (!(target instanceof Element)) return;
    // The focus falls to the page when the last row leaves the table.
    if (!target.closest('.table-and-pane') && !(command === 'undo' && target === document.body)) return;
    if (command === 'copy' && target.closest('.pane') && getSelection()?.toString()) return;
    event.preventDefault();
    onCommand(command);
  });
}

function describeSelected({ all, numbers }: Selected, total: number | null): string {
  if (!all) return `${formatCount(numbers.size)} selected`;
  if (total !== null) return `${formatCount(total - numbers.size)} selected`;
  return `All that match${numbers.size > 0 ? ` but ${formatCount(numbers.size)}` : ''} selected`;
}

/** What can be done to the selection, or with none to the row at the cursor, by button or by key. */
export function ActionBar({
  kind,
  subject,
  progress,
  selected,
  total,
  hasRows,
  hasLogins,
  actions,
  onCommand,
}: Props): ReactNode {
  useShortcuts(onCommand);
  const hasSelection = !isEmpty(selected) && !selected.followsCursor;
  const button = (command: Command): Omit<Parameters<typeof Button>[0], 'children'> => ({
    small: true,
    isDisabled: !hasRows,
    onPress: () => onCommand(command),
  });
  const key = (name: string): ReactNode => <kbd aria-hidden="true">{name}</kbd>;
  // Those that are unchanged lead the list and are counted above it.
  const tally = progress && describeTally({ ...progress, unchanged: 0 }, kind);
  const settled = progress ? progress.done + progress.decided + progress.fixed : 0;
  const news = joined(' · ', [hasSelection && describeSelected(selected, total), actions.news]);
  return (
    <>
      <Button {...button('done')} icon={Check}>
        {wordsFor(subject).markDone} {key('D')}
      </Button>
      <Button {...button('decide')}>Other decision… {key('E')}</Button>
      <MenuButton<Command>
        small
        label="Actions"
        commands={[
          ['reopen', 'Reopen'],
          ...(hasLogins ? [['require', 'Require a change…'] as const] : []),
          ['owner', 'Assign an owner…'],
          ['list', `${wordsFor(kind).markDone} from a list…`],
          ['copy', 'Copy'],
          hasSelection ? ['select-none', 'Select none'] : ['select-all', 'Select all'],
        ]}
        isDisabled={!hasRows}
        onCommand={onCommand}
      />
      {actions.canUndo && (
        <Button {...button('undo')} variant="quiet" icon={Undo2} isDisabled={false}>
          Undo
        </Button>
      )}
      <output className="table-news">
        <strong className={news ? 'truncate' : 'two-lines'} title={tally}>
          {tally}
        </strong>
        <small className="truncate">{news}</small>
      </output>
      {progress && settled + progress.open > 0 && (
        <progress
          className="tone-good"
          aria-label="Tasks dealt with"
          value={settled}
          max={settled + progress.open}
        />
      )}
    </>
  );
}
