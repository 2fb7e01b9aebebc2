import { useEffect, useRef, useState } from 'react';
import type { Choices, Preview, Recognised } from '../../../shared/audits.ts';
import type { Problem } from '../../../shared/errors.ts';
import type { CallInput } from '../../../shared/ipc.ts';
import { takes } from '../../../shared/kinds.ts';
import type { AuditKind } from '../../../shared/verdicts.ts';
import type { Unlock } from '../../components/unlock-dialog.tsx';
import { call } from '../../data/bridge.ts';
import type { Names } from './options.tsx';

export type Input = CallInput<'openDraft'>['input'];
export type Columns = CallInput<'openDraft'>['columns'];

/** The user's word on how the input is to be read. */
type Reading = Pick<CallInput<'openDraft'>, 'columns' | 'encoding'>;

/** What the user has changed in the preview. It outlasts reading the input again as the same kind. */
interface Edits {
  names?: Names;
  choices?: Choices;
}

interface State extends Reading {
  input?: Input;
  recognised?: Recognised;
  /** What it is read as: the user's word, or else what was recognised. */
  kind?: AuditKind;
  preview?: Preview;
  /** Stays while the input is tried again, and so does the dialog that it brought up. */
  problem?: Problem;
  reading?: boolean;
}

export interface Draft extends State, Edits {
  open: (input: Input) => void;
  /** Opens the same input again, with what it lacked. */
  retry: (extra: Unlock & Reading) => void;
  readAs: (kind: AuditKind) => void;
  edit: (edits: Edits) => void;
  close: () => void;
}

/** How many of the files, from the first, make one audit. */
export function filesTaken({ kind, recognised }: State): number {
  return takes(kind, 'several-files') ? (recognised?.files ?? 1) : 1;
}

/** An input that is read and not yet audited. Leaving the screen ends the process that holds it. */
export function useDraft(): Draft {
  const [state, setState] = useState<State>({});
  const [edits, setEdits] = useState<Edits>({});
  const latest = useRef(0);
  useEffect(
    () => () => {
      latest.current++;
      void call('discardDraft', {});
    },
    [],
  );

  async function read(given: State, unlock: Unlock = {}): Promise<void> {
    const turn = ++latest.current;
    const { input, columns, encoding } = given;
    if (!input) return;
    let known: State = { ...given, preview: undefined };
    setState({ ...known, reading: true });
    if (!known.kind && ('files' in input || 'text' in input)) {
      const found = await call('recogniseInput', { input, password: unlock.password });
      if (turn !== latest.current) return;
      if (!found.ok) return setState({ input, problem: found.problem });
      const { content } = found.value;
      known = { input, recognised: found.value };
      if (content === 'pack' || content === 'unclear') return setState(known);
      known.kind = content;
      // Main has kept the password.
      unlock = {};
    }
    // A live read and the sample are vaults.
    const { kind = 'vault', recognised } = known;
    const taken =
      'files' in input ? { files: input.files.slice(0, filesTaken({ kind, recognised })) } : input;
    const opened = await call('openDraft', { kind, input: taken, columns, encoding, ...unlock });
    if (turn !== latest.current) return;
    const outcome = opened.ok ? { preview: opened.value, problem: undefined } : { problem: opened.problem };
    setState({ ...known, kind, ...outcome, reading: false });
  }

  return {
    ...state,
    ...edits,
    open(input) {
      setEdits({});
      void read({ input });
    },
    retry: ({ password, keyFile, ...reading }) => void read({ ...state, ...reading }, { password, keyFile }),
    readAs(kind) {
      setEdits({});
      void read({ input: state.input, recognised: state.recognised, kind });
    },
    edit: (changed) => setEdits({ ...edits, ...changed }),
    close() {
      latest.current++;
      setState({});
      void call('discardDraft', {});
    },
  };
}
