import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChosenFile } from '../../../shared/ipc.ts';
import { Button } from '../../components/button.tsx';
import { DropZone } from '../../components/drop-zone.tsx';
import { Form, TextField } from '../../components/fields.tsx';
import { chooseFiles } from '../../components/files.ts';
import { ExportGuides } from './export-guides.tsx';
import { LiveVaults } from './live-vaults.tsx';
import type { Input } from './use-draft.ts';

interface Props {
  onFiles: (files: ChosenFile[]) => void;
  onInput: (input: Input) => void;
}

export function InputPicker({ onFiles, onInput }: Props): ReactNode {
  const [text, setText] = useState('');
  return (
    <div className="stack">
      <DropZone
        title="Drop a file here"
        hint="An export from a password manager or browser, a card file or an address list. It can stay zipped or encrypted."
      >
        <Button variant="primary" onPress={() => void chooseFiles('audit').then(onFiles)}>
          Choose a file…
        </Button>
        <Button variant="quiet" icon={FlaskConical} onPress={() => onInput({ sample: true })}>
          Use a sample file
        </Button>
      </DropZone>
      <LiveVaults onInput={onInput} />
      <div className="folds">
        <ExportGuides />
        <details className="disclosure">
          <summary>Paste a list instead</summary>
          <Form onSubmit={() => onInput({ text })}>
            <TextField
              label="Card numbers or addresses"
              hint="One a line, or rows copied from a spreadsheet."
              lines={6}
              value={text}
              onChange={setText}
            />
            <div className="row">
              <Button type="submit" isDisabled={!/\S/.test(text)}>
                Read the pasted text
              </Button>
            </div>
          </Form>
        </details>
      </div>
    </div>
  );
}
