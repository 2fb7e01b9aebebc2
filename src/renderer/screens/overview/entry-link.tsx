import type { ReactNode } from 'react';
import type { SeriesEntry } from '../../../shared/overview.ts';
import { useApp } from '../../app/context.ts';
import { LinkButton } from '../../components/button.tsx';

export function EntryLink({
  entry: { auditId, label },
}: {
  entry: Pick<SeriesEntry, 'auditId' | 'label'>;
}): ReactNode {
  const { navigate } = useApp();
  return (
    <LinkButton onPress={() => navigate({ screen: 'audit', id: auditId, view: { search: label } })}>
      {label}
    </LinkButton>
  );
}

export function PersonLink({ person, name = person }: { person: string; name?: string }): ReactNode {
  const { navigate } = useApp();
  return <LinkButton onPress={() => navigate({ screen: 'person', person })}>{name}</LinkButton>;
}
