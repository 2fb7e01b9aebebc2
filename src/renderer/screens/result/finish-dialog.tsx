import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import type { ChosenFile } from '../../../shared/ipc.ts';
import { takes } from '../../../shared/kinds.ts';
import { useDroppedFiles } from '../../app/drop-target.tsx';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Form, TextField } from '../../components/fields.tsx';
import { chooseFiles } from '../../components/files.ts';
import { Sentences } from '../../components/page.tsx';

interface Props {
  audit: AuditSummary;
  onGiven: (given: { files: string[] } | { text: string }) => void;
  onClose: () => void;
}

/** Asks for the input of an audit whose look-ups were not kept. */
export function FinishDialog({ audit, onGiven, onClose }: Props): ReactNode {
  const [text, setText] = useState<string>();
  function take(files: ChosenFile[]): void {
    if (files.length > 0) onGiven({ files: files.map((file) => file.token) });
  }
  useDroppedFiles(take);

  return (
    <Dialog title="Finish this audit" onClose={onClose}>
      <p className="muted">
        What the remaining look-ups need was not stored. Choose or drop the same input, unchanged:
      </p>
      <Sentences lines={audit.files.map((file) => file.name)} />
      {text === undefined ? (
        <div className="row end">
          {takes(audit.kind, 'paste') && <Button onPress={() => setText('')}>Paste it instead</Button>}
          <Button variant="primary" onPress={() => void chooseFiles('audit').then(take)}>
            {audit.files.length > 1 ? 'Choose the files…' : 'Choose the file…'}
          </Button>
        </div>
      ) : (
        <Form onSubmit={() => onGiven({ text })}>
          <TextField label="The same text" lines={6} required value={text} onChange={setText} />
          <div className="row end">
            <Button type="submit" variant="primary">
              Finish
            </Button>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
