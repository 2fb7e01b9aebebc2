import { useRef, useState } from 'react';
import type { Problem } from '../../../../shared/errors.ts';
import type { ListMatch } from '../../../../shared/id-list.ts';
import type { ChosenFile } from '../../../../shared/ipc.ts';
import { useApp } from '../../../app/context.ts';
import { useDroppedFiles } from '../../../app/drop-target.tsx';
import { call } from '../../../data/bridge.ts';
import { useDocumentEvent } from '../../../data/use-document-event.ts';

export interface List {
  /** Set for as long as the dialog is open. */
  state?: { file?: ChosenFile; isReading?: boolean; match?: ListMatch; problem?: Problem };
  open: () => void;
  read: (source: ChosenFile | string) => void;
  close: () => void;
}

/** Takes a list of IDs that is pasted or dropped on the table. A dropped export goes on to a new audit. */
export function useList(id: string): List {
  const { sortFiles } = useApp();
  const [state, setState] = useState<List['state']>();
  const latest = useRef(0);

  async function read(source: ChosenFile | string, isDropped = false): Promise<void> {
    const turn = ++latest.current;
    const file = typeof source === 'string' ? undefined : source;
    if (!isDropped || state) setState({ file, isReading: true });
    const list = typeof source === 'string' ? { text: source } : { files: [source.token] };
    const outcome = await call('matchList', { id, list });
    if (turn !== latest.current) return;
    if (outcome.ok) return setState({ file, match: outcome.value });
    const isList = ['item-not-found', 'list-unclear'].includes(outcome.problem.code);
    if (file && isDropped && !isList && !state) sortFiles([file]);
    else setState({ file, problem: outcome.problem });
  }

  useDroppedFiles((files) => (files[0] && files.length === 1 ? void read(files[0], true) : sortFiles(files)));

  useDocumentEvent('paste', ({ target, clipboardData }) => {
    const text = clipboardData?.getData('text/plain');
    const isInField = target instanceof Element && target.closest('input, textarea');
    if (text?.trim() && !isInField && !document.querySelector('[role="dialog"]')) void read(text);
  });

  return {
    state,
    open: () => setState({}),
    read: (source) => void read(source),
    close() {
      latest.current++;
      setState(undefined);
    },
  };
}
