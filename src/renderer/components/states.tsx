import { LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../shared/errors.ts';
import type { Query } from '../data/use-query.ts';
import type { Tone } from './badge.tsx';
import { Button } from './button.tsx';

export function Loading({ text = 'Loading…' }: { text?: string }): ReactNode {
  return (
    <output className="state loading">
      <LoaderCircle size={20} className="spin" />
      {text}
    </output>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  actions?: ReactNode;
  /** It stands on the page itself, and so has a card behind it. */
  card?: boolean;
  children?: ReactNode;
}

export function Empty({
  icon: Icon,
  title,
  tone = 'neutral',
  actions,
  card,
  children,
}: EmptyProps): ReactNode {
  return (
    <div className={card ? 'card state' : 'state'}>
      <span className={`state-icon tone-${tone}`}>
        <Icon size={20} />
      </span>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** Stands in for content that could not be had. */
export function Failure({
  problem,
  retry,
  actions = retry && <Button onPress={retry}>Try again</Button>,
}: {
  problem: Problem;
  retry?: () => void;
  actions?: ReactNode;
}): ReactNode {
  return (
    <div role="alert">
      <Empty icon={TriangleAlert} tone="danger" title={problem.message} actions={actions}>
        {problem.remedy}
      </Empty>
    </div>
  );
}

/** Draws a query's answer, or that it is on its way, or why there is none. */
export function Answer<Value>({
  query,
  children,
}: {
  query: Query<Value>;
  children: (value: Value) => ReactNode;
}): ReactNode {
  if (query.problem) return <Failure problem={query.problem} retry={query.reload} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}
