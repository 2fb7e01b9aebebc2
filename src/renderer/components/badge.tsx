import {
  BookOpen,
  CircleMinus,
  CircleQuestionMark,
  EqualApproximately,
  OctagonAlert,
  SearchX,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { VERDICT_WORDS, type Verdict } from '../../shared/verdicts.ts';

export type Tone = Verdict | 'danger' | 'warning' | 'good' | 'neutral' | 'info';

const VERDICT_ICONS: Record<Verdict, LucideIcon> = {
  exposed: OctagonAlert,
  dictionary: BookOpen,
  possible: EqualApproximately,
  'not-checked': CircleQuestionMark,
  'not-found': SearchX,
  skipped: CircleMinus,
};

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  /** Without its background. */
  bare?: boolean;
  hint?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, bare, hint, children }: Props): ReactNode {
  return (
    <span className={`badge tone-${tone}${bare ? ' bare' : ''}`} title={hint}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

/** A verdict is always an icon, a word and a colour. */
export function VerdictBadge({
  verdict,
  bare,
  hasTask,
  children,
}: {
  verdict: Verdict;
  bare?: boolean;
  /** Its row has something to put right all the same, so the task's priority gives the colour. */
  hasTask?: boolean;
  /** In place of its own words. */
  children?: string;
}): ReactNode {
  const { name, meaning } = VERDICT_WORDS[verdict];
  return (
    <Badge
      tone={hasTask && (bare || verdict === 'not-found') ? 'neutral' : verdict}
      icon={VERDICT_ICONS[verdict]}
      hint={meaning}
      bare={bare}
    >
      {children ?? name}
    </Badge>
  );
}
