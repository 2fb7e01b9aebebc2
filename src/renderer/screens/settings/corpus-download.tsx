import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { downloadStopWords, type DownloadStatus } from '../../../shared/corpus.ts';
import { formatDuration } from '../../../shared/format.ts';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { call } from '../../data/bridge.ts';

interface Props {
  status: DownloadStatus;
  onResume: () => void;
  onChange: () => void;
}

/** A download that is running, paused or stopped. */
export function CorpusDownload({ status, onResume, onChange }: Props): ReactNode {
  const { path, running, done, secondsLeft, stopReason = null, problem } = status;
  const percent = `${(Math.floor(done * 1000) / 10).toFixed(1)}%`;
  const heading = problem ? 'The download stopped.' : downloadStopWords(stopReason);
  return (
    <div className="stack download">
      <div className="row spread">
        <strong role="status">{running ? 'Downloading Pwned Passwords' : heading}</strong>
        <span className="number muted">
          {percent}
          {running && secondsLeft !== null && `, about ${formatDuration(secondsLeft)} left`}
        </span>
      </div>
      <progress aria-label="Download" value={done} />
      <small>
        Into <code>{path}</code>. What has arrived is kept, even if you quit.
      </small>
      <ProblemBanner problem={problem} />
      <div className="row">
        <Button
          icon={running ? Pause : Play}
          onPress={running ? () => void call('pauseCorpusDownload', {}).then(onChange) : onResume}
        >
          {running ? 'Pause' : 'Resume'}
        </Button>
        {!running && (
          <Button variant="quiet" onPress={() => void call('dismissCorpusDownload', {}).then(onChange)}>
            Dismiss
          </Button>
        )}
      </div>
    </div>
  );
}
