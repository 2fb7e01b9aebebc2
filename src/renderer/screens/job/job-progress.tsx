import { Circle, CircleCheck, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { PHASE_WORDS, type Progress } from '../../../shared/audits.ts';
import { formatCount, formatDuration } from '../../../shared/format.ts';
import type { Job } from '../../../shared/ipc.ts';
import { Button } from '../../components/button.tsx';
import { call } from '../../data/bridge.ts';
import './job.css';

const PHASES: Progress['phase'][] = ['reading', 'looking-up', 'details', 'finishing'];

export function JobProgress({ job }: { job: Job }): ReactNode {
  const { phase, done, total, perSecond, secondsLeft } = job.progress;
  const reached = PHASES.indexOf(phase);
  const cancelling = job.state === 'cancelling';
  const figures = {
    [phase === 'reading' ? 'Rows' : 'Requests']: total
      ? `${formatCount(done)} of ${formatCount(total)}`
      : formatCount(done),
    Rate:
      perSecond === null
        ? '–'
        : `${perSecond < 10 ? perSecond.toFixed(1) : formatCount(Math.round(perSecond))} a second`,
    'Time left': secondsLeft === null ? '–' : `about ${formatDuration(secondsLeft)}`,
  };
  return (
    <div className="card job">
      <h2 aria-live="polite">{cancelling ? 'Saving the answers so far' : PHASE_WORDS[phase]}</h2>
      <progress aria-label="Progress" max={total ?? undefined} value={total ? done : undefined} />
      <dl className="job-figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd className="number">{value}</dd>
          </div>
        ))}
      </dl>
      <ol className="job-phases">
        {PHASES.map((step, index) => (
          <li key={step} aria-current={index === reached && 'step'}>
            {index < reached && <CircleCheck className="tone-good" />}
            {index === reached && <LoaderCircle className="spin tone-info" />}
            {index > reached && <Circle />}
            {PHASE_WORDS[step]}
          </li>
        ))}
      </ol>
      <div className="row spread footnote">
        <small>Answers are saved as they arrive, so a cancelled audit can be finished later.</small>
        <Button isPending={cancelling} onPress={() => void call('cancelJob', { jobId: job.jobId })}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
