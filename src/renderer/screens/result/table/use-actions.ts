import { useEffect, useEffectEvent, useState } from 'react';
import type { Problem } from '../../../../shared/errors.ts';
import { counted } from '../../../../shared/format.ts';
import type { DecisionInput } from '../../../../shared/marks.ts';
import type { RowSelection } from '../../../../shared/table.ts';
import { describeDecided, type Subject } from '../../../../shared/tasks.ts';
import type { AuditKind } from '../../../../shared/verdicts.ts';
import { notify } from '../../../app/toasts.tsx';
import { call } from '../../../data/bridge.ts';
import { refreshQueries } from '../../../data/use-query.ts';

export type Action = 'done' | 'reopen' | 'undo' | 'copy';

interface Request {
  action: Action;
  on?: RowSelection;
}

export interface Actions {
  /** Waits its turn, so that each of several quick key presses meets the list as the one before left it. */
  ask: (action: Action, on?: RowSelection) => void;
  decide: (on: RowSelection, decision: DecisionInput | null) => Promise<Problem | undefined>;
  canUndo: boolean;
  /** What the last action did. */
  news: string;
}

export const DONE: DecisionInput = { kind: 'done', owner: '', reason: '', until: null };

interface TableHooks {
  subjectOf: (on: RowSelection) => Subject | AuditKind;
  /** Called before a change. */
  onChanging: () => void;
  /** Called once the table shows the change. */
  onChanged: () => void;
}

/** `atCursor` gives the rows for an action that names none. */
export function useActions(
  id: string,
  atCursor: () => RowSelection,
  { subjectOf, onChanging, onChanged }: TableHooks,
): Actions {
  const [queue, setQueue] = useState<Request[]>([]);
  const [undos, setUndos] = useState<string[]>([]);
  const [news, setNews] = useState('');

  async function decide(on: RowSelection, decision: DecisionInput | null): Promise<Problem | undefined> {
    onChanging();
    const outcome = await call('decideMany', { id, on, decision });
    if (!outcome.ok) return outcome.problem;
    const { count, undo } = outcome.value;
    if (count > 0) {
      await refreshQueries();
      setUndos((earlier) => [...earlier, undo]);
      onChanged();
    }
    setNews(describeDecided(count, decision, subjectOf(on)));
    return undefined;
  }

  async function perform({ action, on = atCursor() }: Request): Promise<Problem | undefined> {
    if (action === 'copy') {
      const outcome = await call('copyRows', { id, selection: on });
      if (!outcome.ok) return outcome.problem;
      setNews(`${counted(outcome.value, 'row')} copied.`);
      return undefined;
    }
    if (action !== 'undo') return decide(on, action === 'done' ? DONE : null);
    const undo = undos.at(-1);
    if (!undo) return undefined;
    onChanging();
    const outcome = await call('undoDecisions', { undo });
    await refreshQueries();
    setUndos((earlier) => earlier.filter((other) => other !== undo));
    if (!outcome.ok) return outcome.problem;
    onChanged();
    setNews(outcome.value > 0 ? 'Undone.' : 'Not undone: it has been decided again since.');
    return undefined;
  }

  const start = useEffectEvent((request: Request) => {
    void perform(request).then((problem) => {
      if (problem) notify({ problem });
      setQueue((waiting) => (problem ? [] : waiting.slice(1)));
    });
  });
  const [next] = queue;
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- State is set only once main has answered.
    if (next) start(next);
  }, [next]);

  return {
    ask: (action, on) => setQueue((waiting) => [...waiting, { action, on }]),
    decide,
    canUndo: undos.length > 0,
    news,
  };
}
