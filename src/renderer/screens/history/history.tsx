import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { AUDIT_KIND_WORDS, type AuditSummary } from '../../../shared/audits.ts';
import { counted } from '../../../shared/format.ts';
import { AUDIT_KINDS, type AuditKind } from '../../../shared/verdicts.ts';
import { useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { OptionalSelect, SearchField } from '../../components/fields.tsx';
import { NoMatches } from '../../components/no-matches.tsx';
import { SavePeriodPack } from '../../components/save-period-pack.tsx';
import { Page } from '../../components/page.tsx';
import { Answer } from '../../components/states.tsx';
import { NoAudits } from '../overview/overview.tsx';
import { AuditTable } from './audit-table.tsx';

export default function History(): ReactNode {
  const { audits, navigate, settings } = useApp();
  const days = settings.data?.retentionDays;
  return (
    <Page
      title="History"
      lead={`Every audit in this workspace, from the app and the command line.${days ? ` Each is kept for ${counted(days, 'day')}.` : ''}`}
      actions={
        <>
          <SavePeriodPack />
          <Button variant="primary" icon={Plus} onPress={() => navigate({ screen: 'new', kind: 'vault' })}>
            New audit
          </Button>
        </>
      }
    >
      <Answer query={audits}>
        {(all) => (all.length > 0 ? <FilteredAudits all={all} /> : <NoAudits />)}
      </Answer>
    </Page>
  );
}

function FilteredAudits({ all }: { all: AuditSummary[] }): ReactNode {
  const [{ search = '', kind }, setFilters] = useState<{ search?: string; kind?: AuditKind }>({});
  const shown = all.filter(
    (audit) =>
      (!kind || audit.kind === kind) &&
      `${audit.name} ${audit.series}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <>
      <div className="row">
        <SearchField
          label="Search audits"
          value={search}
          onChange={(text) => setFilters({ kind, search: text })}
        />
        <OptionalSelect
          compact
          label="Kind"
          none="All kinds"
          value={kind}
          options={AUDIT_KINDS.map((option) => [option, AUDIT_KIND_WORDS[option]])}
          onChange={(chosen) => setFilters({ search, kind: chosen })}
        />
      </div>
      {shown.length > 0 ? (
        <AuditTable shown={shown} all={all} />
      ) : (
        <div className="card">
          <NoMatches onClear={() => setFilters({})} />
        </div>
      )}
    </>
  );
}
