// What the commands that cover every workspace share. They print each one's name and counts, and nothing from inside it.
import {
  dataFolder,
  listWorkspaces,
  unlockTools,
  workspaceSummaryTools,
  type Workspace,
  type WorkspaceKeys,
} from '../core/index.ts';
import type { Problem } from '../shared/errors.ts';
import { formatAge, formatCount } from '../shared/format.ts';
import type { WorkspaceSummary } from '../shared/workspaces.ts';
import type { Session } from './session.ts';
import { bullets, type Lines } from './terminal/layout.ts';
import { table, type Column } from './terminal/table.ts';

export interface Listed {
  workspace: Workspace;
  /** Undefined for one that has no database yet, or whose key is not at hand. */
  keys: WorkspaceKeys | undefined;
  /** Null for one that cannot be opened. */
  summary: WorkspaceSummary | null;
}

const NOT_OPENED: Problem = {
  code: 'workspace-not-opened',
  message: 'It could not be opened.',
  remedy: 'Run "exposure-audit overview" with its name in --workspace to see why.',
};

export async function listAll(session: Session): Promise<Listed[]> {
  const { summariseWorkspace } = await workspaceSummaryTools();
  const all = listWorkspaces(dataFolder(session.env));
  const unlocked = await (await unlockTools()).unlockEach(session.keyStores(), all);
  return all.map((workspace) => {
    const keys = unlocked.get(workspace.id);
    keys?.notes.forEach(session.output.note);
    return { workspace, keys, summary: summariseWorkspace(workspace.folder, keys?.databaseKey) };
  });
}

export function workspaceValue({ workspace: { id, name }, summary }: Listed): object {
  if (!summary) return { id, name, open: null, error: NOT_OPENED };
  const { priorities, open: _open, urgent: _urgent, ...counts } = summary;
  return { id, name, open: priorities, ...counts };
}

function lastCheck({ summary }: Listed): string {
  if (!summary) return 'not opened';
  const { series, checkedAt, rechecksDue, filesDue } = summary;
  if (series === 0) return 'no audits';
  return `${checkedAt ? formatAge(checkedAt) : 'never'}${rechecksDue + filesDue > 0 ? ', due' : ''}`;
}

export function workspaceLines(all: Listed[]): Lines {
  const count = (
    title: string,
    name: 'open' | 'urgent' | 'overdue' | 'new' | 'notChecked',
  ): Column<Listed> => ({
    title,
    text: ({ summary }) => (summary ? formatCount(summary[name]) : '?'),
    right: true,
  });
  const columns: Column<Listed>[] = [
    {
      title: 'Workspace',
      text: ({ workspace, summary }) => `${workspace.name}${summary?.incomplete ? ' [INCOMPLETE]' : ''}`,
      wraps: true,
    },
    count('Open', 'open'),
    count('Fix now', 'urgent'),
    count('Overdue', 'overdue'),
    count('New', 'new'),
    count('Unchecked', 'notChecked'),
    { title: 'Checked', text: lastCheck },
  ];
  const shut = all.flatMap(({ workspace, summary }) =>
    summary ? [] : `${workspace.name}: ${NOT_OPENED.message} ${NOT_OPENED.remedy}`,
  );
  return [...table(columns, all), ...(shut.length > 0 ? ['', ...bullets(shut)] : [])];
}
