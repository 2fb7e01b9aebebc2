import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import type { Problem } from '../../../../shared/errors.ts';
import { counted, formatCount } from '../../../../shared/format.ts';
import {
  describeListLine,
  describeUnmatched,
  UNMATCHED_WORDS,
  type ListMatch,
  type UnmatchedLine,
} from '../../../../shared/id-list.ts';
import { wordsFor } from '../../../../shared/tasks.ts';
import { useApp } from '../../../app/context.ts';
import { Button, LinkButton } from '../../../components/button.tsx';
import { FormDialog } from '../../../components/dialog.tsx';
import { TextField } from '../../../components/fields.tsx';
import { chooseFiles } from '../../../components/files.ts';
import { Loading } from '../../../components/states.tsx';
import { Lines } from '../../../components/table/columns.tsx';
import { PlainTable } from '../../../components/table/plain-table.tsx';
import { DONE, type Actions } from './use-actions.ts';
import type { List } from './use-list.ts';

const MOST_LISTED = 500;
const ORDER = Object.keys(UNMATCHED_WORDS);

interface Props {
  audit: AuditSummary;
  list: List;
  onDecide: Actions['decide'];
}

/** Shows what a list of IDs would mark done, and which of its lines would be left, before anything is recorded. */
export function ListDialog({ audit, list, onDecide }: Props): ReactNode {
  const { sortFiles } = useApp();
  const { file, isReading, match, problem } = list.state ?? {};
  const [text, setText] = useState('');
  const words = wordsFor(audit.kind);

  async function record({ kind, open }: ListMatch): Promise<Problem | void> {
    return (await onDecide({ view: { kind }, only: open }, DONE)) ?? list.close();
  }

  return (
    <FormDialog
      title={`${words.markDone} from a list`}
      action={
        match ? `Mark ${formatCount(match.open.length)} ${words.status.done.toLowerCase()}` : 'Read the list'
      }
      disabled={match ? match.open.length === 0 : text.trim() === ''}
      pending={isReading}
      problem={problem}
      onSubmit={() => (match ? record(match) : list.read(text))}
      onClose={list.close}
    >
      {file && (
        <p className="muted">
          {file.name}. Not a list of what is done?{' '}
          <LinkButton
            onPress={() => {
              list.close();
              sortFiles([file]);
            }}
          >
            Audit it instead
          </LinkButton>
        </p>
      )}
      {match && <Matched match={match} />}
      {isReading && <Loading />}
      {!match && !isReading && (
        <>
          <TextField
            label="IDs"
            hint="One a line. You can also paste a list, or drop the action list, straight on the table."
            lines={6}
            value={text}
            onChange={setText}
          />
          <div className="row">
            <Button onPress={() => void chooseFiles('list').then(([chosen]) => chosen && list.read(chosen))}>
              Choose a file…
            </Button>
          </div>
        </>
      )}
    </FormDialog>
  );
}

function Matched({ match: { open, decided, unmatched } }: { match: ListMatch }): ReactNode {
  const listed = unmatched
    .toSorted((first, second) => ORDER.indexOf(first.why) - ORDER.indexOf(second.why))
    .slice(0, MOST_LISTED);
  return (
    <>
      <p role="status">
        The list names <strong>{counted(open.length, 'open row')}</strong>
        {decided.length > 0 && `, and ${formatCount(decided.length)} with a decision already`}.
        {unmatched.length > 0 && ` ${describeUnmatched(unmatched)}`}
        {unmatched.length > listed.length && `, of which these are the first ${MOST_LISTED}`}
        {unmatched.length > 0 && ':'}
      </p>
      {listed.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it.
        <div className="unmatched-lines" tabIndex={0}>
          <PlainTable<UnmatchedLine>
            label="Lines left alone"
            rows={listed}
            rowKey={(line) => listed.indexOf(line)}
            columns={[
              { name: 'Line', width: 76, cell: (line) => <Lines first={describeListLine(line)} /> },
              { name: 'ID', cell: (line) => <Lines first={line.text} /> },
              { name: 'Why', cell: ({ why }) => UNMATCHED_WORDS[why] },
            ]}
          />
        </div>
      )}
    </>
  );
}
