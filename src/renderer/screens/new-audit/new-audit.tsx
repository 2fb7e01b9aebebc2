import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { asksForPassword } from '../../../shared/errors.ts';
import type { ChosenFile } from '../../../shared/ipc.ts';
import { takes } from '../../../shared/kinds.ts';
import { useApp } from '../../app/context.ts';
import { useDroppedFiles } from '../../app/drop-target.tsx';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { asksTheUser } from '../../components/manager-dialog.tsx';
import { Page } from '../../components/page.tsx';
import { Loading } from '../../components/states.tsx';
import { UnlockDialog } from '../../components/unlock-dialog.tsx';
import { ColumnPicker } from './column-picker.tsx';
import { DraftPreview } from './draft-preview.tsx';
import { InputPicker } from './input-picker.tsx';
import { KindDialog, KindSelect } from './kind-choice.tsx';
import { LiveVaultDialog } from './live-vaults.tsx';
import { useDraft, filesTaken } from './use-draft.ts';
import './new-audit.css';

/** Files that were given together. Card files make one audit, and any other has an audit and a series of its own. */
interface Queue {
  files: ChosenFile[];
  position: number;
  /** The series that the earlier ones took. */
  taken: string[];
  /** Whether the last was kept for re-checks. */
  keep: boolean;
}

const EMPTY_QUEUE: Queue = { files: [], position: 0, taken: [], keep: false };

/** `series` is the one that the first of `start` is meant for. */
export default function NewAudit({
  start,
  series: meant,
}: {
  start?: ChosenFile[];
  series?: string;
}): ReactNode {
  const { follow, navigate } = useApp();
  const draft = useDraft();
  const { preview, problem, input, kind, recognised } = draft;
  const [queue, setQueue] = useState(EMPTY_QUEUE);
  const { files, position } = queue;
  const file = files[position];
  const together = filesTaken(draft);
  const place = files.length > together ? `File ${position + 1} of ${files.length}` : undefined;

  function openNext(next: Queue): void {
    const left = next.files.slice(next.position).map(({ token }) => token);
    if (left.length === 0) return navigate({ screen: 'overview' });
    setQueue(next);
    draft.open({ files: left });
  }
  const openFiles = (given: ChosenFile[]): void => {
    if (given.length > 0) openNext({ ...EMPTY_QUEUE, files: given });
  };
  const skip = (): void => openNext({ ...queue, position: position + together });

  const begin = useEffectEvent(() => openFiles(start ?? []));
  // oxlint-disable-next-line react/set-state-in-effect -- The screen was opened with files to read.
  useEffect(() => begin(), []);
  useDroppedFiles(openFiles);

  const isPack = recognised?.content === 'pack';
  const verify = useEffectEvent(() => navigate({ screen: 'verify', file }));
  useEffect(() => {
    if (isPack && !place) verify();
  }, [isPack, place]);

  if (preview && input) {
    return (
      <DraftPreview
        first={preview}
        meant={file === start?.[0] ? meant : undefined}
        batch={place ? { place, taken: queue.taken, keep: queue.keep } : undefined}
        onStarted={(job, series, keep) =>
          place
            ? openNext({ files, position: position + together, taken: [...queue.taken, series], keep })
            : follow(job)
        }
        sample={'sample' in input}
        draft={draft}
      />
    );
  }
  const isLive = input !== undefined && 'manager' in input;
  const locked = !isLive && asksForPassword(problem);
  const reading = Boolean(draft.reading) && !problem;
  const refusal = locked || (isLive && asksTheUser(problem)) || draft.problem?.columns ? undefined : problem;
  const readAs = kind && (
    <div className="row">
      <span className="muted">It was read as</span>
      <KindSelect kind={kind} onChange={draft.readAs} />
    </div>
  );
  return (
    <Page
      title="New audit"
      lead="The file is read on this computer. Nothing is sent until you say so."
      narrow
    >
      {place && (
        <div className="row spread">
          <p>
            {place}: {file?.name}
            {isPack && ' is an evidence pack, which you can verify under Reports.'}
          </p>
          <Button small onPress={skip}>
            Skip this file
          </Button>
        </div>
      )}
      <ProblemBanner problem={refusal} />
      {refusal && !isLive && readAs}
      {reading && (
        <div className="drop-zone reading">
          <Loading text="Reading on this computer…" />
          <Button onPress={draft.close}>Cancel</Button>
        </div>
      )}
      {/* Hidden rather than removed, so that pasted text survives a refusal. */}
      <div hidden={reading}>
        <InputPicker
          onFiles={openFiles}
          onInput={(given) => {
            setQueue(EMPTY_QUEUE);
            draft.open(given);
          }}
        />
      </div>
      {recognised?.content === 'unclear' && !kind && (
        <KindDialog name={file?.name ?? 'the text'} onChange={draft.readAs} onClose={draft.close} />
      )}
      <LiveVaultDialog draft={draft} />
      {locked && (
        <UnlockDialog
          takesKeyFile={takes(kind, 'key-file')}
          problem={problem}
          pending={Boolean(draft.reading)}
          onUnlock={draft.retry}
          onClose={draft.close}
        />
      )}
      {kind && problem?.columns && (
        <ColumnPicker
          kind={kind}
          choice={problem.columns}
          cause={problem.message}
          pending={draft.reading}
          onPick={(columns) => draft.retry({ columns })}
          onClose={draft.close}
        >
          {readAs}
        </ColumnPicker>
      )}
    </Page>
  );
}
