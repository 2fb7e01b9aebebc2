import { useMemo, useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { takes } from '../../../shared/kinds.ts';
import type { ReportOptions } from '../../../shared/reports.ts';
import { useApp } from '../../app/context.ts';
import { Panel } from '../../components/page.tsx';
import { ReviewFields } from '../../components/review-fields.tsx';
import { SaveHandouts } from '../../components/save-button.tsx';
import { Answer } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useQuery } from '../../data/use-query.ts';
import { useSettled } from '../../data/use-settled.ts';
import { Controls } from './controls.tsx';
import { OptionFields } from './option-fields.tsx';
import { SaveReport } from './save-report.tsx';

export function ReportEditor({ audit, chooser }: { audit: AuditSummary; chooser: ReactNode }): ReactNode {
  const { settings } = useApp();
  const [edited, setEdited] = useState<ReportOptions>({
    id: audit.id,
    organisation: settings.data?.organisation || undefined,
    preparer: settings.data?.preparer || undefined,
  });
  const [tab, setTab] = useState<'preview' | 'controls'>('preview');
  // What was chosen for one audit's contents does not apply to another.
  const options = useMemo(
    () =>
      edited.id === audit.id
        ? edited
        : {
            ...edited,
            id: audit.id,
            scope: undefined,
            reviewer: undefined,
            reviewDate: undefined,
            reviewResponse: undefined,
            folder: undefined,
            owner: undefined,
            compareWith: undefined,
          },
    [edited, audit.id],
  );
  const { id, organisation, preparer, marking, folder, owner } = options;
  const settled = useSettled(options, 400);
  return (
    <div className="report">
      <div className="stack">
        <div className="card panel">
          {chooser}
          <SaveReport audit={audit} options={options} />
          {takes(audit.kind, 'folders') && (
            <div className="field">
              <SaveHandouts
                options={{ id, organisation, preparer, marking, folder, owner }}
                disabled={options.pseudonyms}
              />
              <small>
                A to-do list for each owner, with real names, as a PDF and a mail draft. Nothing is sent.
              </small>
            </div>
          )}
        </div>
        <OptionFields audit={audit} options={options} onChange={setEdited} />
        <Panel title="Review">
          <ReviewFields options={options} onChange={setEdited} />
        </Panel>
      </div>
      <Tabs
        label="Views of the report"
        selected={tab}
        onSelect={setTab}
        tabs={[
          { id: 'preview', name: 'Preview', content: <ReportPreview key={settled.id} options={settled} /> },
          { id: 'controls', name: 'Controls', content: <Controls options={settled} /> },
        ]}
      />
    </div>
  );
}

function ReportPreview({ options }: { options: ReportOptions }): ReactNode {
  const query = useQuery('previewReport', options, { live: false, keepPrevious: true });
  return (
    <div className="card report-frame" aria-busy={query.loading}>
      <Answer query={query}>
        {({ url }) => <iframe key={url} title="Preview of the report" sandbox="" src={url} />}
      </Answer>
    </div>
  );
}
