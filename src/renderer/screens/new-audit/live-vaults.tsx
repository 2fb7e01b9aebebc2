import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { MANAGER_WORDS } from '../../../shared/origin.ts';
import { Button } from '../../components/button.tsx';
import { asksTheUser, ManagerDialog } from '../../components/manager-dialog.tsx';
import { useQuery } from '../../data/use-query.ts';
import type { Draft, Input } from './use-draft.ts';

/** A button for each password manager whose program is installed. */
export function LiveVaults({ onInput }: { onInput: (input: Input) => void }): ReactNode {
  const managers = useQuery('installedManagers', {}, { live: false }).data ?? [];
  if (managers.length === 0) return null;
  return (
    <div className="row">
      {managers.map((manager) => (
        <Button key={manager} icon={LockKeyhole} onPress={() => onInput({ manager })}>
          Read from {MANAGER_WORDS[manager].name}
        </Button>
      ))}
      <small>No export is needed, and no password touches the disk.</small>
    </div>
  );
}

export function LiveVaultDialog({ draft }: { draft: Draft }): ReactNode {
  const { input, problem } = draft;
  if (!input || !('manager' in input) || !asksTheUser(problem)) return null;
  return (
    <ManagerDialog
      manager={input.manager}
      problem={problem}
      pending={Boolean(draft.reading)}
      onRetry={({ password, cached }) =>
        cached ? draft.open({ ...input, cached }) : draft.retry({ password })
      }
      onClose={draft.close}
    />
  );
}
