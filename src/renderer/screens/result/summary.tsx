import { CircleCheck, OctagonAlert, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { dayOf } from '../../../shared/days.ts';
import { counted, formatCount, formatDay } from '../../../shared/format.ts';
import { KIND_FACTS } from '../../../shared/kinds.ts';
import { answerOf, countedChange, type SeriesSummary } from '../../../shared/series-summary.ts';
import { PROBLEMS, TASK_CHANGES, type TableView, type TaskProblem } from '../../../shared/table.ts';
import { sum } from '../../../shared/totals.ts';
import type { Tone } from '../../components/badge.tsx';
import { Confirmed } from './confirmed.tsx';

const PROBLEM_TILES: Record<TaskProblem, { name: string; tone: Tone }> = {
  exposed: { name: 'Exposed', tone: 'danger' },
  possible: { name: 'Possible matches', tone: 'neutral' },
  malware: { name: 'Malware logs', tone: 'danger' },
  'site-breached': { name: 'Breached sites', tone: 'neutral' },
  reused: { name: 'Reused', tone: 'neutral' },
  weak: { name: 'Weak', tone: 'neutral' },
};

const ICONS = { danger: OctagonAlert, warning: TriangleAlert, good: CircleCheck };

interface Props {
  audit: AuditSummary;
  summary: SeriesSummary;
  justEnded?: boolean;
  view: TableView;
  /** A filter stays on the to-do list, if that has any of its rows. */
  isToDo: boolean;
  onShow: (only: TableView, place: 'to-do' | 'everything') => void;
}

/** The answer, what has changed, and the tiles. Every figure filters the list below. */
export function Summary(props: Props): ReactNode {
  const { title, caveat, tone } = answerOf(props.audit, props.summary);
  const Icon = ICONS[tone];
  return (
    <section className="answer" aria-label="Summary">
      <div>
        <h2>
          <Icon size={25} className={`tone-${tone}`} />
          {title}
        </h2>
        {caveat && <p className="muted">{caveat}</p>}
        {props.justEnded && <Confirmed audit={props.audit} />}
        <Changes {...props} />
      </div>
      <Tiles {...props} />
    </section>
  );
}

function earlierAudit(since: string, { startedAt }: AuditSummary): string {
  return dayOf(since) === dayOf(startedAt) ? 'the check before' : formatDay(since);
}

function Changes({ audit, summary: { since, changes }, view, onShow }: Props): ReactNode {
  const kinds = TASK_CHANGES.filter((change) => changes[change] > 0);
  const when = `since ${since ? earlierAudit(since, audit) : 'this audit'}`;
  // An audit that lacks answers cannot show that nothing has changed.
  if (kinds.length === 0)
    return since && audit.status === 'complete' && <p className="muted">No task has changed {when}.</p>;
  const link = (change: TableView['change'], words: string): ReactNode => (
    <button
      type="button"
      className="link"
      aria-pressed={view.change === change}
      onClick={() => (view.change === change ? onShow({}, 'to-do') : onShow({ change }, 'everything'))}
    >
      {words}
    </button>
  );
  const [only] = kinds;
  if (only && kinds.length === 1)
    return (
      <p className="muted">
        {link(only, countedChange(changes[only], only, audit.kind))} {when}
      </p>
    );
  return (
    <p className="muted">
      {link('any', counted(sum(Object.values(changes)), 'change'))} {when}:{' '}
      {kinds.map((change, index) => (
        <Fragment key={change}>
          {index > 0 && ' · '}
          {link(change, countedChange(changes[change], change, audit.kind))}
        </Fragment>
      ))}
    </p>
  );
}

interface Tile {
  name: string;
  tone: Tone;
  all: number;
  open?: number;
  only: TableView;
}

/** A tile is drawn only with something in it, since a 0 would pass for an all-clear on what was never checked. */
function Tiles({ audit, summary, view, isToDo, onShow }: Props): ReactNode {
  const { problems, suggestions, notChecked, addresses } = summary;
  const [, ...otherTables] = KIND_FACTS[audit.kind].tables;
  const tiles: Tile[] = [
    ...PROBLEMS.map((problem) => ({ ...PROBLEM_TILES[problem], ...problems[problem], only: { problem } })),
    { name: 'Suggestions', tone: 'neutral', all: suggestions, only: { suggestion: 'any' } },
    { name: 'Not checked', tone: 'warning', all: notChecked, only: { verdict: 'not-checked' } },
    {
      name: 'Exposed addresses',
      tone: 'neutral',
      all: addresses.all,
      only: { kind: 'email', problem: 'exposed' },
    },
    {
      name: 'Unchecked addresses',
      tone: 'neutral',
      all: sum(otherTables.map(({ items: [kind] }) => audit.totals.items[kind]['not-checked'])),
      only: { kind: 'email', verdict: 'not-checked' },
    },
  ];
  const isPressed = ({ kind, problem, verdict }: TableView): boolean =>
    kind === view.kind &&
    (problem ? problem === view.problem : verdict ? verdict === view.verdict : Boolean(view.suggestion));
  return (
    <div className="tiles">
      {tiles
        .filter(({ all }) => all > 0)
        .map((tile) => Object.assign(tile, { pressed: isPressed(tile.only) }))
        .map(({ name, tone, all, open, only, pressed }) => (
          <button
            key={name}
            type="button"
            className={`tile tone-${tone}`}
            aria-pressed={pressed}
            onClick={() => onShow(pressed ? {} : only, pressed || (isToDo && open) ? 'to-do' : 'everything')}
          >
            <strong>{formatCount(all)}</strong> <span>{name}</span>{' '}
            {open !== undefined && open < all && <small>{formatCount(open)} to do</small>}
          </button>
        ))}
    </div>
  );
}
