import type { ReactNode } from 'react';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { useDemoChoice } from '../../components/demo-choice.tsx';
import { Page } from '../../components/page.tsx';
import { DomainList } from './domain-list.tsx';
import { DomainTest } from './domain-test.tsx';

export default function Domains(): ReactNode {
  const { demo, control } = useDemoChoice();
  return (
    <Page
      title="Monitored domains"
      badges={demo && <DemoBadge />}
      lead="The email domains that the service watches for your account."
      actions={control}
    >
      <DomainList key={String(demo)} demo={demo} beside={<DomainTest demo={demo} />} />
    </Page>
  );
}
