import { Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../shared/errors.ts';
import type { Tone } from './badge.tsx';

interface Props {
  tone: Tone;
  title?: string;
  icon?: LucideIcon;
  actions?: ReactNode;
  /** Announces it when it appears. */
  role?: 'alert' | 'status';
  children?: ReactNode;
}

export function Banner({ tone, title, icon, actions, role, children }: Props): ReactNode {
  const Icon = icon ?? (tone === 'warning' || tone === 'danger' ? TriangleAlert : Info);
  return (
    <div className={`banner tone-${tone}`} role={role}>
      <div className="banner-text">
        <Icon />
        <div>
          {title && <strong>{title} </strong>}
          {children}
        </div>
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** The cause and the remedy, beside the control that failed. */
export function ProblemBanner({ problem }: { problem: Problem | null | undefined }): ReactNode {
  if (!problem) return null;
  return (
    <Banner tone="danger" role="alert" title={problem.message}>
      {problem.remedy}
    </Banner>
  );
}
