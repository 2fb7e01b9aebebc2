import { FlaskConical, History, ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import { countedEntries, countedItems, type AuditSummary } from '../../../shared/audits.ts';
import { counted, formatUtc } from '../../../shared/format.ts';
import { limitsResult, isRemarkOnFormat } from '../../../shared/notice.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { MOST_DISMISSED } from '../../../shared/settings.ts';
import { useApp } from '../../app/context.ts';
import { notify } from '../../app/toasts.tsx';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Sentences } from '../../components/page.tsx';
import { useCommand } from '../../data/use-command.ts';
import { saveSettings } from '../settings/save-settings.ts';
import { Incomplete } from './incomplete.tsx';
import { useHistory } from './use-history.ts';
import { MarksReview } from './vault/marks-review.tsx';

/** The notices that have a banner of their own. */
const SAID_APART = ['spot-check', 'import-unfinished'];

/** What makes the result unsafe to trust stays in view. All else folds into one line. */
export function Notices({ audit }: { audit: AuditSummary }): ReactNode {
  const { navigate } = useApp();
  const { latest, isCurrent } = useHistory(audit);
  const { alert } = auditView(audit);
  const limits = audit.notices
    .filter((notice) => limitsResult(notice) && !SAID_APART.includes(notice.code))
    .map(({ text }) => text);
  return (
    <div className="stack tight notices">
      {!isCurrent && (
        <Banner
          tone="info"
          icon={History}
          title={`This is the audit of ${formatUtc(audit.startedAt)}.`}
          actions={
            <Button small variant="primary" onPress={() => navigate({ screen: 'audit', id: latest.id })}>
              Show the series as it is now
            </Button>
          }
        />
      )}
      {audit.demo && !audit.sample && (
        <Banner tone="info" icon={FlaskConical} title="This is a demo.">
          The sandbox answered it from invented data, so it says nothing about real exposures.
        </Banner>
      )}
      {/* The stored notice speaks of one audit's figures, and this page has those of the series. */}
      {audit.extent === 'partial' && (
        <Banner
          tone="warning"
          icon={ScanSearch}
          title={`This is a spot check of ${countedEntries(audit.totals.entries, audit.kind)}.`}
        >
          Other tasks stay as they were. If the file is all that is left, check it again as the whole series.
        </Banner>
      )}
      {audit.status === 'incomplete' && <Incomplete audit={audit} />}
      {(alert || limits.length > 0) && (
        <Banner title={alert} tone={alert ? 'danger' : 'warning'}>
          {limits.length === 1 ? limits[0] : <Sentences lines={limits} />}
        </Banner>
      )}
      {audit.marksToReview > 0 && <MarksReview audit={audit} />}
      <Notes audit={audit} />
    </div>
  );
}

interface Note {
  /** For the folded line, where the text would be too long. */
  title?: string;
  text: string;
  action?: ReactNode;
}

const EXPORT_ADVICE = {
  delete: ['Delete the export.', 'holds your passwords in plain text, and this audit no longer needs it.'],
  'keep-for-now': [
    'Keep the export for now.',
    'is needed to finish this audit. It holds your passwords in plain text, so delete it afterwards.',
  ],
} as const;

function useExportReminder({ id, sample, exportAdvice, files }: AuditSummary): Note[] {
  const dismissed = useApp().settings.data?.dismissedReminders;
  const key = `${id} ${exportAdvice === 'delete' ? 'delete' : 'keep'}`;
  if (sample || !exportAdvice || !dismissed || dismissed.includes(key)) return [];
  const [title, words] = EXPORT_ADVICE[exportAdvice];
  const action = (
    <Button
      small
      aria-label={`Dismiss the reminder: ${title}`}
      onPress={() => {
        document.querySelector('h1')?.focus();
        void saveSettings({ dismissedReminders: [...dismissed, key].slice(-MOST_DISMISSED) });
      }}
    >
      Dismiss
    </Button>
  );
  return [{ title, text: `${files[0]?.name ?? 'The file'} ${words}`, action }];
}

const NOTE_TITLES: Record<string, string> = {
  'details-missing': 'Some details are missing.',
  'memory-key': 'There is no lasting key.',
};

function Notes({ audit }: { audit: AuditSummary }): ReactNode {
  const isComplete = audit.status === 'complete';
  const lacksAccount = audit.notices.some(({ code }) => code === 'no-source');
  const notes: Note[] = [
    ...useExportReminder(audit),
    ...(isComplete ? auditView(audit).unchecked : [])
      // The notice below says that better.
      .filter(({ kind, reason }) => !(lacksAccount && reason === 'left-out' && kind !== 'password'))
      .map(({ kind, reason, count }) => ({
        title: `${countedItems(count, kind)} not checked.`,
        text: REASON_WORDS[reason],
      })),
    ...audit.notices
      .filter((notice) => !limitsResult(notice) && !(audit.sample && isRemarkOnFormat(notice)))
      .map(({ code, text }) => ({
        title: NOTE_TITLES[code],
        text,
        action: code.startsWith('details-') && isComplete && !audit.sample && <FetchDetails audit={audit} />,
      })),
  ];
  const titles = notes.flatMap(({ title }) => title ?? []).join(' ');
  if (notes.length === 0) return null;
  return (
    <details className="disclosure notes">
      <summary>
        <strong>{counted(notes.length, 'note')}</strong>
        <span className="truncate">{titles}</span>
      </summary>
      <ul className="stack tight">
        {notes.map(({ title, text, action }, index) => (
          <li key={index} className="row">
            <p className="grow">
              {title && <strong>{title}</strong>} {text}
            </p>
            {action}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** Resuming a complete audit asks only for the details that it lacks. */
function FetchDetails({ audit: { id, maxRequests } }: { audit: AuditSummary }): ReactNode {
  const { follow } = useApp();
  const resume = useCommand('resumeAudit');

  async function fetchDetails(): Promise<void> {
    const started = await resume.run({ id, maxRequests });
    if (started.ok) follow(started.value, { id });
    else notify({ problem: started.problem });
  }

  return (
    <Button small isPending={resume.pending} onPress={() => void fetchDetails()}>
      Fetch the details
    </Button>
  );
}
