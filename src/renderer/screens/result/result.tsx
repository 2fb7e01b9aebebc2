import { useEffect, type ReactNode } from 'react';
import type { TableView } from '../../../shared/table.ts';
import { AuditBadges, auditFacts } from '../../components/audit-labels.tsx';
import { Page } from '../../components/page.tsx';
import { Answer } from '../../components/states.tsx';
import { call } from '../../data/bridge.ts';
import { useQuery } from '../../data/use-query.ts';
import { AuditActions } from './audit-actions.tsx';
import { AuditBanners } from './audit-banners.tsx';
import { ListResult } from './items/list-result.tsx';
import type { TabId } from './result-tabs.tsx';
import { Running } from './running.tsx';
import { VaultResult } from './vault/vault-result.tsx';
import './result.css';

export default function Result({
  id,
  initialTab = 'findings',
  initialView,
}: {
  id: string;
  initialTab?: TabId;
  initialView: TableView;
}): ReactNode {
  const query = useQuery('audit', { id });
  const audit = query.data;
  const finishedId = audit?.running === false && audit.id;
  useEffect(() => {
    if (finishedId) void call('markSeen', { id: finishedId });
  }, [finishedId]);
  return (
    <Page
      title={audit?.name ?? 'Audit'}
      badges={audit && <AuditBadges audit={audit} />}
      lead={audit && `${auditFacts(audit)}${audit.sample ? ' · Invented data, answered by the sandbox' : ''}`}
      actions={audit?.running === false && <AuditActions audit={audit} />}
    >
      <Answer query={query}>
        {(shown) =>
          shown.running ? (
            <Running id={shown.id} />
          ) : (
            <>
              <AuditBanners audit={shown} />
              {shown.kind === 'vault' ? (
                <VaultResult initialView={initialView} audit={shown} initialTab={initialTab} />
              ) : (
                <ListResult initialView={initialView} audit={shown} initialTab={initialTab} />
              )}
            </>
          )
        }
      </Answer>
    </Page>
  );
}
