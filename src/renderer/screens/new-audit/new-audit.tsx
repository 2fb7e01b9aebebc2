import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { asksForPassword } from '../../../shared/errors.ts';
import type { ChosenFile } from '../../../shared/ipc.ts';
import { AUDIT_KINDS, type AuditKind } from '../../../shared/verdicts.ts';
import { useApp, useDroppedFiles } from '../../app/context.ts';
import { KIND_ICONS } from '../../components/audit-labels.tsx';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Segments } from '../../components/fields.tsx';
import { Page } from '../../components/page.tsx';
import { Loading } from '../../components/states.tsx';
import { UnlockDialog } from '../../components/unlock-dialog.tsx';
import { ColumnPicker } from './column-picker.tsx';
import { DraftPreview } from './draft-preview.tsx';
import { ExportGuides } from './export-guides.tsx';
import { InputPicker } from './input-picker.tsx';
import { useDraft } from './use-draft.ts';
import './new-audit.css';

const KIND_NAMES: Record<AuditKind, string> = {
  vault: 'Password vault',
  cards: 'Payment cards',
  emails: 'Email addresses',
};

export default function NewAudit({
  initialKind,
  start,
}: {
  initialKind: AuditKind;
  start?: ChosenFile[];
}): ReactNode {
  const [kind, setKind] = useState(initialKind);
  const draft = useDraft(kind);
  const { preview, problem, input } = draft;

  const { follow, navigate } = useApp();
  // Several vaults are previewed and started one after another, each in its own series.
  const [batch, setBatch] = useState<{ files: ChosenFile[]; position: number; taken: string[] }>();
  const [keptLast, setKeptLast] = useState(false);

  function openFiles(files: ChosenFile[], position = 0, taken: string[] = []): void {
    const isBatch = kind === 'vault' && files.length > 1;
    setBatch(isBatch ? { files, position, taken } : undefined);
    const now = isBatch ? files.slice(position, position + 1) : files;
    if (now.length > 0) draft.open({ files: now.map((file) => file.token) });
  }

  function next(series?: string): void {
    if (!batch || batch.position + 1 === batch.files.length) return navigate({ screen: 'overview' });
    openFiles(batch.files, batch.position + 1, series ? [...batch.taken, series] : batch.taken);
  }
  const place =
    batch && `File ${batch.position + 1} of ${batch.files.length}: ${batch.files[batch.position]?.name}`;
  const begin = useEffectEvent(() => openFiles(start ?? []));
  // oxlint-disable-next-line react/set-state-in-effect -- The screen was opened with files to read.
  useEffect(() => begin(), []);
  useDroppedFiles((files) => openFiles(files));

  if (preview && input) {
    return (
      <DraftPreview
        key={batch?.position}
        first={preview}
        batch={batch && { place: place ?? '', taken: batch.taken, keep: keptLast }}
        onStarted={(job, series, keep) => {
          setKeptLast(keep);
          if (batch) next(series);
          else follow(job);
        }}
        sample={'sample' in input}
        draft={draft}
      />
    );
  }
  const locked = asksForPassword(problem);
  const reading = draft.reading && !problem;
  return (
    <Page
      title="New audit"
      lead="The file is read on this computer. Nothing is sent until you have seen a preview."
      narrow
    >
      <Segments
        label="What to audit"
        value={kind}
        options={AUDIT_KINDS.map((option) => [option, KIND_NAMES[option], KIND_ICONS[option]])}
        onChange={(chosen) => {
          draft.close();
          setBatch(undefined);
          setKind(chosen);
        }}
      />
      {batch && (
        <div className="row spread">
          <p>{place}</p>
          <Button small onPress={() => next()}>
            Skip this file
          </Button>
        </div>
      )}
      {!locked && !draft.problem?.columns && <ProblemBanner problem={draft.problem} />}
      {reading && (
        <div className="drop-zone reading">
          <Loading text="Reading on this computer…" />
          <Button onPress={draft.close}>Cancel</Button>
        </div>
      )}
      {/* Hidden rather than removed, so that pasted text survives a refusal. */}
      <div hidden={reading}>
        <InputPicker
          key={kind}
          kind={kind}
          onFiles={openFiles}
          onInput={(given) => {
            setBatch(undefined);
            draft.open(given);
          }}
        />
      </div>
      {kind === 'vault' && <ExportGuides />}
      {locked && (
        <UnlockDialog
          takesKeyFile={kind === 'vault'}
          problem={problem}
          pending={draft.reading}
          onUnlock={draft.retry}
          onClose={draft.close}
        />
      )}
      {draft.problem?.columns && (
        <ColumnPicker
          kind={kind}
          choice={draft.problem.columns}
          cause={draft.problem.message}
          pending={draft.reading}
          onPick={(columns) => draft.retry({ columns })}
          onClose={draft.close}
        />
      )}
    </Page>
  );
}
