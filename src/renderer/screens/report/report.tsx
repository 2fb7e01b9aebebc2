import { FileText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useApp } from '../../app/context.ts';
import { AuditBadges, auditOption } from '../../components/audit-labels.tsx';
import { Button } from '../../components/button.tsx';
import { Select } from '../../components/fields.tsx';
import { Page } from '../../components/page.tsx';
import { Answer, Empty } from '../../components/states.tsx';
import { ReportEditor } from './report-editor.tsx';
import './report.css';

export default function Report({ initialId }: { initialId?: string }): ReactNode {
  const { audits, navigate } = useApp();
  const [id, setId] = useState(initialId);
  const finished = audits.data?.filter((candidate) => !candidate.running) ?? [];
  const audit = finished.find((candidate) => candidate.id === id) ?? finished[0];
  // Pins the audit, or a re-check that ends meanwhile would take its place and drop what was typed.
  if (audit && id === undefined) setId(audit.id);
  return (
    <Page
      title="Report"
      badges={audit && <AuditBadges audit={audit} />}
      lead="Evidence to hand over. It never holds a password or a card number."
    >
      <Answer query={audits}>
        {() =>
          audit ? (
            <ReportEditor
              audit={audit}
              chooser={
                <Select label="Audit" value={audit.id} options={finished.map(auditOption)} onChange={setId} />
              }
            />
          ) : (
            <Empty
              card
              icon={FileText}
              title="There is nothing to report on yet"
              actions={
                <Button variant="primary" onPress={() => navigate({ screen: 'new' })}>
                  Start an audit
                </Button>
              }
            >
              A report is made from an audit, as PDF, HTML, Excel, CSV, JSON or a signed evidence pack.
            </Empty>
          )
        }
      </Answer>
    </Page>
  );
}
