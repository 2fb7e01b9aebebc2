import { ChevronsUpDown } from 'lucide-react';
import { lazy, Suspense, useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { WorkspaceMark } from '../components/workspace-mark.tsx';
import { useApp } from './context.ts';
import { notify } from './toasts.tsx';

const WorkspacesDialog = lazy(() => import('../screens/workspaces/workspaces-dialog.tsx'));

/** Names the workspace at the top of the sidebar, and opens the list of them. */
export function WorkspaceSwitcher(): ReactNode {
  const workspace = useApp().workspace.data;
  const [open, setOpen] = useState(false);
  const tell = useEffectEvent(() =>
    notify({
      text: 'A re-check in another workspace needs your attention.',
      action: { label: 'All workspaces', run: () => setOpen(true) },
      stays: true,
    }),
  );
  useEffect(() => window.exposureAudit.onEvent(({ type }) => type === 'news-elsewhere' && tell()), []);
  return (
    <>
      <button
        type="button"
        className="nav-item switcher"
        title={workspace?.name}
        aria-label={`Workspace: ${workspace?.name ?? ''}`}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <WorkspaceMark name={workspace?.name ?? ''} />
        <span className="nav-text grow">
          <small>Workspace</small>
          <strong className="truncate">{workspace?.name ?? '\u00a0'}</strong>
        </span>
        <ChevronsUpDown />
      </button>
      <Suspense>{open && <WorkspacesDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
