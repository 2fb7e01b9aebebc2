import { Download, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { corpusFacts } from '../../../shared/corpus.ts';
import type { CallInput } from '../../../shared/ipc.ts';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Facts } from '../../components/page.tsx';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries, useQuery } from '../../data/use-query.ts';
import { CorpusDownload } from './corpus-download.tsx';

const PROGRESS_MS = 500;

export function Corpus({ path }: { path: string | null }): ReactNode {
  const corpus = useQuery('corpus', {});
  const download = useQuery('corpusDownload', {}, { repeat: (status) => status?.running && PROGRESS_MS });
  const choice = useCommand('chooseCorpus');
  const start = useCommand('startCorpusDownload');
  const choose = (layout: 'file' | 'folder' | 'none'): void => {
    if (!choice.pending) void choice.run({ layout }).then(refreshQueries);
  };
  const fetchInto = (into: CallInput<'startCorpusDownload'>['into']): void => {
    if (!start.pending) void start.run({ into }).then(download.reload);
  };
  const isLost = corpus.problem?.code === 'settings-unreadable';
  const inUse = path ? corpus.data : null;
  // Only the compact form has a date.
  const canUpdate = inUse?.date !== undefined && !inUse.demo;
  return (
    <>
      {path ? (
        <Facts facts={{ 'In use': <code>{path}</code>, ...(inUse && corpusFacts(inUse)) }} />
      ) : (
        <p className="muted">
          None is in use. Download it, which needs about 9 GB of space and sends nothing of yours, or choose a
          copy that you have.
        </p>
      )}
      <ProblemBanner problem={choice.problem ?? start.problem ?? corpus.problem ?? download.problem} />
      {inUse?.notes.map((note) => (
        <Banner key={note} tone="warning">
          {note}
        </Banner>
      ))}
      {download.data && (
        <CorpusDownload
          status={download.data}
          onResume={() => fetchInto('unfinished')}
          onChange={download.reload}
        />
      )}
      <div className="row" aria-busy={choice.pending}>
        {!download.data && (
          <Button
            icon={canUpdate ? RefreshCw : Download}
            onPress={() => fetchInto(canUpdate ? 'in-use' : 'new')}
          >
            {canUpdate ? 'Update' : 'Download…'}
          </Button>
        )}
        <Button onPress={() => choose('file')}>Choose a file…</Button>
        <Button onPress={() => choose('folder')}>Choose a folder…</Button>
        {(path || isLost) && (
          <Button variant="quiet" onPress={() => choose('none')}>
            {isLost ? 'Use none' : 'Stop using it'}
          </Button>
        )}
      </div>
    </>
  );
}
