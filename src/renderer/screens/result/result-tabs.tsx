import type { ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import type { AuditExposure } from '../../../shared/exposures.ts';
import type { TableView } from '../../../shared/table.ts';
import { Answer } from '../../components/states.tsx';
import { Tabs, type TabSpec } from '../../components/tabs.tsx';
import type { Query } from '../../data/use-query.ts';
import { ExposureBrowser } from '../exposures/exposure-browser.tsx';
import { About } from './about.tsx';
import { Changes } from './changes/changes.tsx';
import { DomainCoverage } from './domain-coverage.tsx';

export type TabId = 'findings' | 'email' | 'card' | 'folders' | 'exposures' | 'domains' | 'changes' | 'about';

/** For the result of each kind of audit. */
export interface ResultProps {
  audit: AuditSummary;
  initialTab: TabId;
  initialView: TableView;
}

interface Props {
  audit: AuditSummary;
  exposures: Query<AuditExposure[]>;
  /** The tabs of the audit's own kind, which come first. */
  own: TabSpec<TabId>[];
  selected: TabId;
  onSelect: (tab: TabId) => void;
}

export function ResultTabs({ audit, exposures, own, selected, onSelect }: Props): ReactNode {
  const { id, name } = audit;
  const tabs: TabSpec<TabId>[] = [
    ...own,
    {
      id: 'exposures',
      name: 'Exposures',
      count: exposures.data?.length,
      content: (
        <Answer query={exposures}>
          {(all) => (
            <ExposureBrowser
              demo={audit.sample}
              exposures={all.map((exposure) => ({
                ...exposure,
                audits: [{ id, name, items: exposure.items }],
              }))}
            />
          )}
        </Answer>
      ),
    },
    { id: 'domains', name: 'Domains', content: <DomainCoverage audit={audit} /> },
    { id: 'changes', name: 'Changes', content: <Changes audit={audit} /> },
    { id: 'about', name: 'About this audit', content: <About audit={audit} /> },
  ];
  const hasAddresses = auditView(audit).kinds.includes('email');
  return (
    <Tabs
      label="Parts of the result"
      tabs={tabs.filter((tab) => tab.id !== 'domains' || hasAddresses)}
      selected={selected}
      onSelect={onSelect}
    />
  );
}
