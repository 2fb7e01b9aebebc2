import { FileWarning, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import { MOST_DISMISSED } from '../../../shared/settings.ts';
import { useApp } from '../../app/context.ts';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Sentences } from '../../components/page.tsx';
import { useSaveSettings } from '../settings/use-save-settings.ts';
import { FetchDetails } from './fetch-details.tsx';
import { Incomplete } from './incomplete.tsx';
import { MarksReview } from './vault/marks-review.tsx';

/** What the reader must know before trusting the figures. */
export function AuditBanners({ audit }: { audit: AuditSummary }): ReactNode {
  const { demo, sample, notices, exportAdvice } = audit;
  const file = audit.files[0]?.name ?? 'The file';
  const { alert } = auditView(audit);
  const lacksDetails =
    audit.status === 'complete' && !sample && notices.some(({ code }) => code.startsWith('details-'));
  return (
    <div className="stack tight banners">
      {demo && !sample && (
        <Banner tone="info" icon={FlaskConical} title="This is a demo.">
          The sandbox answered it from invented data, so it says nothing about real exposures.
        </Banner>
      )}
      {audit.status === 'incomplete' && <Incomplete audit={audit} />}
      {!sample && exportAdvice === 'delete' && (
        <Reminder id={`${audit.id} delete`} title="Delete the export.">
          {file} holds your passwords in plain text, and this audit no longer needs it.
        </Reminder>
      )}
      {!sample && exportAdvice === 'keep-for-now' && (
        <Reminder id={`${audit.id} keep`} title="Keep the export for now.">
          {file} is needed to finish this audit. It holds your passwords in plain text, so delete it
          afterwards.
        </Reminder>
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

/** Once dismissed, it stays away. What qualifies the result is never a reminder. */
function Reminder({ id, title, children }: { id: string; title: string; children: ReactNode }): ReactNode {
  const dismissed = useApp().settings.data?.dismissedReminders;
  const save = useSaveSettings();
  if (!dismissed || dismissed.includes(id)) return null;
  const dismiss = (): void => void save({ dismissedReminders: [...dismissed, id].slice(-MOST_DISMISSED) });
  return (
    <Banner
      tone="info"
      icon={FileWarning}
      title={title}
      actions={
        <Button small variant="quiet" aria-label={`Dismiss the reminder: ${title}`} onPress={dismiss}>
          Dismiss
        </Button>
      }
    >
      {children}
    </Banner>
  );
}
