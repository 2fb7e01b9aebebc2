import { FileWarning, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import { Banner } from '../../components/banner.tsx';
import { Sentences } from '../../components/page.tsx';
import { FetchDetails } from './fetch-details.tsx';
import { Incomplete } from './incomplete.tsx';
import { MarksReview } from './vault/marks-review.tsx';

/** What the reader must know before trusting the figures. */
export function AuditBanners({ audit }: { audit: AuditSummary }): ReactNode {
  const { demo, sample, notices, exportAdvice } = audit;
  const file = audit.files[0]?.name ?? 'The file';
  const { alert } = auditView(audit);
  const lacksDetails =
    audit.status === 'complete' && !sample && notices.some(({ code }) => code === 'details-missing');
  return (
    <div className="stack tight banners">
      {demo && !sample && (
        <Banner tone="info" icon={FlaskConical} title="This is a demo.">
          The sandbox answered it from invented data, so it says nothing about real exposures.
        </Banner>
      )}
      {audit.status === 'incomplete' && <Incomplete audit={audit} />}
      {!sample && exportAdvice === 'delete' && (
        <Banner tone="info" icon={FileWarning} title="Delete the export.">
          {file} holds your passwords in plain text, and this audit no longer needs it.
        </Banner>
      )}
      {!sample && exportAdvice === 'keep-for-now' && (
        <Banner tone="info" icon={FileWarning} title="Keep the export for now.">
          {file} is needed to finish this audit. It holds your passwords in plain text, so delete it
          afterwards.
        </Banner>
      )}
      {(alert || notices.length > 0) && (
        <Banner
          title={alert}
          tone={alert ? 'danger' : notices.some(({ serious }) => serious) ? 'warning' : 'neutral'}
          actions={lacksDetails && <FetchDetails audit={audit} />}
        >
          {notices.length === 1 ? (
            notices[0]?.text
          ) : (
            <Sentences lines={notices.map((notice) => notice.text)} />
          )}
        </Banner>
      )}
      {audit.marksToReview > 0 && <MarksReview audit={audit} />}
    </div>
  );
}
