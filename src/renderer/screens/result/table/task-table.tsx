import { useLayoutEffect, useMemo, useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import type { AuditExposure } from '../../../../shared/exposures.ts';
import { counted, formatCount } from '../../../../shared/format.ts';
import type { RowTable } from '../../../../shared/kinds.ts';
import {
  type RowSelection,
  type TableLine,
  type TableRow,
  type TableView,
} from '../../../../shared/table.ts';
import type { Subject } from '../../../../shared/tasks.ts';
import type { AuditKind } from '../../../../shared/verdicts.ts';
import { notify } from '../../../app/toasts.tsx';
import { priorityTone } from '../../../components/priority-badge.tsx';
import { RequireChangeDialog } from '../../../components/require-change.tsx';
import { Grid, type Gesture, type Line } from '../../../components/table/grid.tsx';
import { TableFrame } from '../../../components/table/table-frame.tsx';
import { usePages } from '../../../data/use-pages.ts';
import { useQuery } from '../../../data/use-query.ts';
import { useSettled } from '../../../data/use-settled.ts';
import { DecisionDialog } from '../items/decision-dialog.tsx';
import { ActionBar, type Command } from './action-bar.tsx';
import { AssignOwner } from './assign-owner.tsx';
import { exposuresOf, tableColumns, type Sort } from './columns.tsx';
import { ListDialog } from './list-dialog.tsx';
import { NoRows, type ListEnd } from './no-rows.tsx';
import { RowPane } from './row-pane.tsx';
import { ALL, covers, including, isEmpty, NONE, numbersOf } from './selection.ts';
import { Toolbar } from './toolbar.tsx';
import { useActions } from './use-actions.ts';
import { useList } from './use-list.ts';

interface Props {
  audit: AuditSummary;
  table: RowTable;
  exposures: AuditExposure[] | undefined;
  view: TableView;
  onView: (view: TableView) => void;
  /** Makes it the list of open tasks. The first is opened whenever `firstTaskRequest` becomes another object. */
  toDo?: ListEnd & { firstTaskRequest: object | undefined };
}

function lineAt(lines: TableLine[], position: number | Set<number> | undefined): number {
  if (typeof position === 'number') return Math.max(0, Math.min(position, lines.length - 1));
  const next = lines.findIndex((line) => 'row' in line && (position?.has(line.row.number) ?? true));
  return Math.max(0, next < 0 ? lines.findIndex((line) => 'row' in line) : next);
}

/** The one table in which a vault's entries, cards and addresses are worked through. */
export function TaskTable({ audit, table, exposures, view: given, onView, toDo }: Props): ReactNode {
  const { id } = audit;
  const { kind } = table;
  const view: TableView = {
    ...given,
    kind,
    search: useSettled(given.search?.trim() || undefined),
    ...(toDo && { status: 'open' }),
    // A sorted list is meant to be read in that order.
    ...(toDo && table.isEntry && !given.sort && { groupBy: given.groupBy ?? 'exposed-password' }),
  };
  const [collapsed, setCollapsed] = useState<string[]>([]);
  /** The cursor's line, or else the first row that is left among these. With neither, the first row. */
  const [position, setPosition] = useState<number | Set<number>>();
  const [anchor, setAnchor] = useState(0);
  const [selected, setSelected] = useState(NONE);
  /** With no row, the pane shows the one at the cursor. */
  const [pane, setPane] = useState<{ row?: TableRow; takeFocus?: boolean }>();
  const [dialog, setDialog] = useState<{ command: Command; on: RowSelection; name: string }>();

  // A selection must not reach rows that other filters hide.
  const question = JSON.stringify(view);
  const [asked, setAsked] = useState(question);
  if (asked !== question) {
    setAsked(question);
    setCollapsed([]);
    setPosition(undefined);
    setSelected(NONE);
    setPane(pane && {});
  }

  const source = usePages('tableRows', { id, ...view, collapsed });
  const progress = useQuery('progress', { id, kind }).data;
  const index = useMemo(() => new Map(exposures?.map((exposure) => [exposure.id, exposure])), [exposures]);
  const lines = source.rows ?? [];
  const cursor = lineAt(lines, position);
  const rowAt = (line: TableLine | undefined): TableRow | undefined =>
    line && 'row' in line ? line.row : undefined;

  const [answeredRequest, setAnsweredRequest] = useState<object>();
  const first = source.loading ? -1 : lines.findIndex((line) => 'row' in line);
  if (toDo?.firstTaskRequest && toDo.firstTaskRequest !== answeredRequest && first >= 0) {
    setAnsweredRequest(toDo.firstTaskRequest);
    setPosition(first);
    setSelected({ all: false, numbers: new Set(numbersOf(lines[first])), followsCursor: true });
    setPane({ row: rowAt(lines[first]), takeFocus: true });
  }

  const atCursor = (): RowSelection => ({ view, only: source.loading ? [] : numbersOf(lines[cursor]) });
  const selection = isEmpty(selected)
    ? undefined
    : { view, [selected.all ? 'except' : 'only']: [...selected.numbers] };
  const rows = lines.flatMap((line) => rowAt(line) ?? []);
  /** The row that the selection consists of, if it is just one. */
  const soleRow = ({ only }: RowSelection): TableRow | undefined =>
    only?.length === 1 ? rows.find(({ number }) => number === only[0]) : undefined;
  // A card file's own task is done, where its cards' customers are contacted.
  const subjectOf = (on: RowSelection): Subject | AuditKind => soleRow(on)?.subject ?? audit.kind;
  const actions = useActions(id, atCursor, {
    subjectOf,
    onChanging() {
      // Groups dissolve as their rows leave, and the next key press must not meet a heading, which stands for them all.
      if (toDo) setPosition(new Set(lines.slice(cursor).flatMap((line) => rowAt(line)?.number ?? [])));
    },
    onChanged: () => setPane((open) => open && {}),
  });
  const list = useList(id);
  const suggestions = useQuery('suggestions', view.suggestion ? { id } : null).data;

  const shown = pane?.row
    ? (rows.find(({ number }) => number === pane.row?.number) ?? pane.row)
    : rowAt(lines[cursor]);

  // The focus would fall to the page when the last row leaves the table, when an undo brings the rows back, and when
  // the pane moves on to another row. It is restored at once, or the next key press would be lost.
  const hasRows = lines.length > 0;
  useLayoutEffect(() => {
    if (actions.news && !dialog && document.activeElement?.matches('body, :disabled'))
      document
        .querySelector<HTMLElement>(hasRows ? '.table.multiple' : '.table-frame')
        ?.focus({ preventScroll: true });
  }, [actions.news, hasRows, dialog, shown?.number]);
  const isFinished = toDo?.summary.tasks.open === 0 && !hasRows;

  function onGesture(at: number, gesture: Gesture): void {
    const line = lines[at];
    if (!line) return;
    const row = rowAt(line);
    setPosition(at);
    if (gesture === 'extend') {
      const from = isEmpty(selected) ? cursor : anchor;
      const range = (to: number): number[] =>
        lines
          .slice(Math.min(from, to), Math.max(from, to) + 1)
          .flatMap((one) => ('row' in one || collapsed.includes(one.group.key) ? numbersOf(one) : []));
      setAnchor(from);
      setSelected(including(including(selected, range(cursor), false), range(at), true));
      return;
    }
    setAnchor(at);
    if (gesture === 'toggle') {
      const keeps = selected.followsCursor && at === cursor;
      setSelected(including(selected, numbersOf(line), keeps || covers(selected, line) !== true));
    } else if (gesture === 'click' || selected.followsCursor) {
      if (row) setSelected({ all: false, numbers: new Set([row.number]), followsCursor: true });
      else if (selected.followsCursor) setSelected(NONE);
    }
    if (row) {
      if (gesture === 'click' || gesture === 'enter' || pane)
        setPane({ row, takeFocus: gesture === 'enter' });
    } else if ('group' in line && gesture !== 'move' && gesture !== 'toggle') {
      const { key } = line.group;
      const closes = gesture === 'collapse' || (gesture !== 'expand' && !collapsed.includes(key));
      setCollapsed([...collapsed.filter((other) => other !== key), ...(closes ? [key] : [])]);
    }
  }

  function onCommand(command: Command): void {
    if (command === 'list') return list.open();
    if (command === 'select-all' || command === 'select-none')
      return setSelected(command === 'select-all' ? ALL : NONE);
    if (command !== 'decide' && command !== 'require' && command !== 'owner') {
      actions.ask(command, selection);
      if (command !== 'copy') setSelected(NONE);
      return;
    }
    const on: RowSelection = selection ?? atCursor();
    const name = soleRow(on)?.title ?? (on.only ? counted(on.only.length, 'row') : 'all the selected rows');
    setDialog({ command, on, name });
  }

  const drawn = (line: TableLine): Line<TableRow> =>
    'row' in line
      ? { ...line, tone: priorityTone(line.row.priority) }
      : {
          expanded: !collapsed.includes(line.group.key),
          heading: (
            <>
              <strong className="truncate">{line.group.name}</strong>
              {!(toDo && view.groupBy === 'exposed-password') && (
                <small>· {formatCount(line.group.open)} open</small>
              )}
            </>
          ),
        };

  return (
    <>
      {!isFinished && (
        <Toolbar
          audit={audit}
          table={table}
          exposures={exposures ?? []}
          progress={progress}
          isToDo={Boolean(toDo)}
          view={given}
          onView={onView}
        />
      )}
      <TableFrame
        source={source}
        empty={<NoRows audit={audit} progress={progress} onClear={() => onView({})} end={toDo} />}
        bar={
          (!isFinished || actions.canUndo) && (
            <ActionBar
              kind={audit.kind}
              subject={subjectOf(selection ?? atCursor())}
              progress={progress}
              selected={selected}
              total={source.page?.total ?? null}
              hasRows={hasRows}
              hasLogins={table.items.includes('password')}
              actions={actions}
              onCommand={onCommand}
            />
          )
        }
        pane={
          pane &&
          shown && (
            <RowPane
              key={shown.number}
              audit={audit}
              row={shown}
              exposures={exposuresOf(shown, index)}
              focusRequest={pane.takeFocus ? pane : null}
              onClose={() => setPane(undefined)}
            />
          )
        }
      >
        <Grid<TableRow, Sort>
          multiple
          label={toDo ? 'To do' : table.name}
          columns={tableColumns({ audit, table, rows, index, view, suggestions, isToDo: Boolean(toDo) })}
          order={{ sort: view.sort ?? 'rank', descending: view.descending ?? false }}
          onOrder={(order) => onView({ ...given, ...order })}
          lines={lines.map(drawn)}
          partial={Boolean(source.loadMore ?? source.showNext)}
          busy={source.loading ?? false}
          onNearEnd={source.loadMore}
          cursor={cursor}
          onGesture={onGesture}
          isSelected={(at) => covers(selected, lines[at])}
        />
      </TableFrame>
      {list.state && <ListDialog audit={audit} list={list} onDecide={actions.decide} />}
      {dialog?.command === 'require' && (
        <RequireChangeDialog
          on={{ id, selection: dialog.on }}
          onDone={() => setSelected(NONE)}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog?.command === 'owner' && (
        <AssignOwner
          auditId={id}
          target={{ selection: dialog.on }}
          name={dialog.name}
          onSaved={(count) => {
            notify({ text: `The owner of ${counted(count, 'row')} is saved.` });
            setSelected(NONE);
          }}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog?.command === 'decide' && (
        <DecisionDialog
          name={dialog.name}
          about={subjectOf(dialog.on)}
          decision={null}
          onDecide={async (decision) => {
            const problem = await actions.decide(dialog.on, decision);
            if (!problem) setSelected(NONE);
            return problem;
          }}
          onClose={() => setDialog(undefined)}
        />
      )}
    </>
  );
}
