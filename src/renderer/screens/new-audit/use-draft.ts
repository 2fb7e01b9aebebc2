import { useEffect, useState } from 'react';
import type { Choices, Preview } from '../../../shared/audits.ts';
import type { Problem } from '../../../shared/errors.ts';
import type { CallInput } from '../../../shared/ipc.ts';
import type { AuditKind } from '../../../shared/verdicts.ts';
import type { Unlock } from '../../components/unlock-dialog.tsx';
import { call } from '../../data/bridge.ts';
import { useCommand } from '../../data/use-command.ts';
import type { Names } from './choices-panel.tsx';

export type Input = CallInput<'openDraft'>['input'];
export type Columns = CallInput<'openDraft'>['columns'];

/** The user's word on how the input is to be read. */
type Reading = Pick<CallInput<'openDraft'>, 'columns' | 'encoding'>;

/** What the user has changed in the preview. It outlasts reading the input again. */
interface Edits {
  names?: Names;
  choices?: Choices;
}

export interface Draft extends Reading, Edits {
  input: Input | undefined;
  preview: Preview | undefined;
  /** Stays while the input is tried again, and so does the dialog that it brought up. */
  problem: Problem | undefined;
  reading: boolean;
  open: (input: Input) => void;
  /** Opens the same input again, with what it lacked. */
  retry: (extra: Unlock & Reading) => void;
  edit: (edits: Edits) => void;
  close: () => void;
}

/** An input that is read and not yet audited. Leaving the screen ends the process that holds it. */
export function useDraft(kind: AuditKind): Draft {
  const opening = useCommand('openDraft');
  const [input, setInput] = useState<Input>();
  const [chosen, setChosen] = useState<Reading>({});
  const [edits, setEdits] = useState<Edits>({});
  const [earlierProblem, setEarlierProblem] = useState<Problem>();
  useEffect(() => () => void call('discardDraft', {}), []);

  return {
    input,
    ...chosen,
    ...edits,
    preview: opening.data,
    problem: opening.pending ? earlierProblem : opening.problem,
    reading: opening.pending,
    open(next) {
      setInput(next);
      setChosen({});
      setEdits({});
      setEarlierProblem(undefined);
      void opening.run({ kind, input: next });
    },
    retry({ password, keyFile, ...reading }) {
      setChosen({ ...chosen, ...reading });
      setEarlierProblem(opening.problem);
      if (input) void opening.run({ kind, input, ...chosen, ...reading, password, keyFile });
    },
    edit: (changed) => setEdits({ ...edits, ...changed }),
    close() {
      setInput(undefined);
      opening.reset();
      void call('discardDraft', {});
    },
  };
}
