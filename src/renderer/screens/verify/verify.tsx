import { useState, type ReactNode } from 'react';
import type { ChosenFile } from '../../../shared/ipc.ts';
import { useDroppedFiles } from '../../app/drop-target.tsx';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { DropZone } from '../../components/drop-zone.tsx';
import { TextField } from '../../components/fields.tsx';
import { chooseFiles } from '../../components/files.ts';
import { Page } from '../../components/page.tsx';
import { Loading } from '../../components/states.tsx';
import { useQuery } from '../../data/use-query.ts';
import { useSettled } from '../../data/use-settled.ts';
import { PackResult } from './pack-result.tsx';

export default function Verify({ initialFile }: { initialFile?: ChosenFile }): ReactNode {
  const [file, setFile] = useState(initialFile);
  const [earlier, setEarlier] = useState<ChosenFile>();
  const [typedPin, setTypedPin] = useState('');
  const pin = useSettled(typedPin, 400).trim();
  const check = useQuery(
    'verifyPack',
    file ? { file: file.token, pin: pin || undefined, earlier: earlier?.token } : null,
    {
      live: false,
    },
  );

  function take([chosen]: ChosenFile[]): void {
    if (!chosen) return;
    setFile(chosen);
    check.reload();
  }
  useDroppedFiles(take);

  // An earlier answer must never stand beside another file or fingerprint.
  const waiting = file && (check.loading || typedPin.trim() !== pin);
  const choose = (): void => void chooseFiles('pack').then(take);
  return (
    <Page
      // The button that had the focus goes with the drop zone, and a new page gives it to the title.
      key={String(!file)}
      title="Verify a pack"
      lead="Checks that an evidence pack is as it was signed. It needs no network and no account."
      actions={file && <Button onPress={choose}>Choose another pack…</Button>}
      narrow
    >
      {!file && (
        <DropZone
          title="Drop an evidence pack here"
          hint="The zip file with a report, its manifest and its signature, from this computer or any other."
        >
          <Button variant="primary" onPress={choose}>
            Choose a pack…
          </Button>
        </DropZone>
      )}
      <div className="card panel">
        <TextField
          label="Expected fingerprint (optional)"
          hint="Anyone can sign a pack. To know who did, get the fingerprint from its preparer by another route."
          maxLength={200}
          value={typedPin}
          onChange={setTypedPin}
        />
        <div className="field">
          <span className="field-label">Earlier pack (optional)</span>
          <div className="row">
            {earlier && <span>{earlier.name}</span>}
            {earlier ? (
              <Button onPress={() => setEarlier(undefined)}>Remove</Button>
            ) : (
              <Button onPress={() => void chooseFiles('pack').then(([chosen]) => setEarlier(chosen))}>
                Choose an earlier pack…
              </Button>
            )}
          </div>
          <small>Shows whether the signer’s activity log was rewritten since that pack was made.</small>
        </div>
      </div>
      {waiting && <Loading text="Checking the pack…" />}
      {!waiting && <ProblemBanner problem={check.problem} />}
      {!waiting && file && check.data && <PackResult name={file.name} check={check.data} />}
    </Page>
  );
}
