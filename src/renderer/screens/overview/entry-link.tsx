import type { ReactNode } from 'react';
import type { SeriesEntry } from '../../../shared/overview.ts';
import { useApp } from '../../app/context.ts';
import { LinkButton } from '../../components/button.tsx';

export function EntryLink({ entry: { auditId, label } }: { entry: SeriesEntry }): ReactNode {
  const { navigate } = useApp();
  return (
    <LinkButton onPress={() => navigate({ screen: 'audit', id: auditId, search: label })}>{label}</LinkButton>
  );
}
