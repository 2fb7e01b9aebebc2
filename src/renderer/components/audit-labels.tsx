import {
  AtSign,
  CircleDashed,
  CreditCard,
  FlaskConical,
  History,
  KeyRound,
  LoaderCircle,
  ScanSearch,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditSummary } from '../../shared/audits.ts';
import { formatUtc, joined } from '../../shared/format.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { Badge } from './badge.tsx';

export const KIND_ICONS: Record<AuditKind, LucideIcon> = {
  vault: KeyRound,
  cards: CreditCard,
  emails: AtSign,
};

export function DemoBadge(): ReactNode {
  return (
    <Badge tone="info" icon={FlaskConical}>
      Demo
    </Badge>
  );
}

export function IncompleteBadge(): ReactNode {
  return (
    <Badge tone="warning" icon={CircleDashed}>
      Incomplete
    </Badge>
  );
}

/** What must be said wherever an audit appears. */
export function AuditBadges({ audit }: { audit: AuditSummary }): ReactNode {
  return (
    <>
      {audit.demo && <DemoBadge />}
      {audit.extent === 'partial' && <Badge icon={ScanSearch}>Spot check</Badge>}
      {audit.extent === 'older' && <Badge icon={History}>Older file</Badge>}
      {audit.running && <Badge icon={LoaderCircle}>Running</Badge>}
      {!audit.running && audit.status === 'incomplete' && <IncompleteBadge />}
    </>
  );
}

/** The audit's series with its warnings as text, for where there is no room for badges. */
export function auditName(audit: AuditSummary): string {
  const marks = joined(', ', [
    audit.demo && 'demo',
    audit.extent === 'partial' && 'spot check',
    audit.extent === 'older' && 'older file',
    audit.status === 'incomplete' && 'incomplete',
  ]);
  return `${audit.series}${marks && ` [${marks}]`}`;
}

/** An audit as an option in a list. Its own name comes last, where a narrow list cuts it. */
export function auditOption(audit: AuditSummary): [string, string] {
  return [audit.id, `${auditName(audit)} · ${formatUtc(audit.startedAt)} · ${audit.name}`];
}

/** The audits that `audit` can be compared with, newest first. */
export function earlierAudits(all: AuditSummary[], audit: AuditSummary): AuditSummary[] {
  return all.filter(
    (other) =>
      other.id !== audit.id &&
      other.kind === audit.kind &&
      `${other.readAt}${other.startedAt}` <= `${audit.readAt}${audit.startedAt}`,
  );
}
