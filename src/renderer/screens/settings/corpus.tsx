import type { ReactNode } from 'react';
import { formatCount } from '../../../shared/format.ts';
import { useApp } from '../../app/context.ts';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Facts } from '../../components/page.tsx';
import { useCommand } from '../../data/use-command.ts';

export function Corpus({ path }: { path: string | null }): ReactNode {
  const { refresh } = useApp();
  const choice = useCommand('chooseCorpus');
  const choose = (layout: 'file' | 'folder' | 'none'): void => {
    if (!choice.pending) void choice.run({ layout }).then(refresh);
  };
  const hashes = choice.data?.estimatedHashes;
  return (
    <>
      {path ? (
        <Facts
          facts={{ 'In use': <code>{path}</code>, Size: hashes && `About ${formatCount(hashes)} hashes` }}
        />
      ) : (
        <p className="muted">
          None is in use. Choose the SHA-1 file ordered by hash, or the folder of prefix files.
        </p>
      )}
      <ProblemBanner problem={choice.problem} />
      {choice.data?.notes.map((note) => (
        <Banner key={note} tone="warning">
          {note}
        </Banner>
      ))}
      <div className="row" aria-busy={choice.pending}>
        <Button onPress={() => choose('file')}>Choose a file…</Button>
        <Button onPress={() => choose('folder')}>Choose a folder…</Button>
        {path && (
          <Button variant="quiet" onPress={() => choose('none')}>
            Stop using it
          </Button>
        )}
      </div>
    </>
  );
}
