import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChosenFile } from '../../../shared/ipc.ts';
import type { AuditKind } from '../../../shared/verdicts.ts';
import { Button } from '../../components/button.tsx';
import { DropZone } from '../../components/drop-zone.tsx';
import { Form, TextField } from '../../components/fields.tsx';
import { Panel } from '../../components/page.tsx';
import { useChooseFiles } from '../../components/use-files.ts';
import type { Input } from './use-draft.ts';

interface Paste {
  title: string;
  label: string;
  hint: string;
}

const WORDS: Record<AuditKind, { title: string; hint: string; paste?: Paste }> = {
  vault: {
    title: 'Drop a vault export here',
    hint: 'From a password manager or a browser, a KeePass database, or any table of logins. The format is recognised by its content.',
  },
  cards: {
    title: 'Drop one or more card files here',
    hint: 'CSV, TSV, Excel, JSON, JSON Lines or a gateway’s migration file, with full numbers or the first 8 and last 4 digits. Leave it zipped or encrypted. No card number is ever stored.',
    paste: {
      title: 'Or paste cards',
      label: 'Card numbers',
      hint: 'One a line, or rows copied from a spreadsheet.',
    },
  },
  emails: {
    title: 'Drop an address list here',
    hint: 'A text, CSV or Excel file, which may be zipped or encrypted. Only the SHA-256 hash of each address is sent.',
    paste: {
      title: 'Or paste addresses',
      label: 'Addresses',
      hint: 'One a line. “Name <address>” and SHA-256 hashes work too.',
    },
  },
};

interface Props {
  kind: AuditKind;
  onFiles: (files: ChosenFile[]) => void;
  onInput: (input: Input) => void;
}

export function InputPicker({ kind, onFiles, onInput }: Props): ReactNode {
  const chooseFiles = useChooseFiles();
  const [text, setText] = useState('');
  const { title, hint, paste } = WORDS[kind];
  return (
    <div className="stack">
      <DropZone title={title} hint={hint}>
        <Button variant="primary" onPress={() => void chooseFiles(kind).then(onFiles)}>
          {kind === 'cards' ? 'Choose files…' : 'Choose a file…'}
        </Button>
        <Button icon={FlaskConical} onPress={() => onInput({ sample: true })}>
          Use a sample file
        </Button>
      </DropZone>
      {paste && (
        <Panel title={paste.title}>
          <Form onSubmit={() => onInput({ text })}>
            <TextField label={paste.label} hint={paste.hint} lines={6} value={text} onChange={setText} />
            <div className="row">
              <Button type="submit" isDisabled={!/\S/.test(text)}>
                Read the pasted text
              </Button>
            </div>
          </Form>
        </Panel>
      )}
    </div>
  );
}
