import { ExternalLink } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { changePasswordUrl } from '../../../../shared/change-password.ts';
import type { Entry } from '../../../../shared/items.ts';
import { Button } from '../../../components/button.tsx';
import { FormDialog } from '../../../components/dialog.tsx';
import { useCommand } from '../../../data/use-command.ts';

export function ChangePassword({ auditId, entry }: { auditId: string; entry: Entry }): ReactNode {
  const [asking, setAsking] = useState(false);
  const open = useCommand('openChangePassword');
  const host = changePasswordUrl(entry.site)?.host;
  if (!host) return null;

  const confirm = async (): Promise<void> => {
    if ((await open.run({ id: auditId, row: entry.row, host })).ok) setAsking(false);
  };

  return (
    <div className="row">
      <Button small icon={ExternalLink} onPress={() => setAsking(true)}>
        Change password…
      </Button>
      {asking && (
        <FormDialog
          title="Open this site?"
          action="Open in the browser"
          pending={open.pending}
          problem={open.problem}
          onSubmit={confirm}
          onClose={() => setAsking(false)}
        >
          <p className="host">{host}</p>
          <p className="muted">
            This is the site saved with the entry. Check that it is the one you expect. Some sites have no
            page for changing a password at the standard address: there, sign in and look under the account's
            settings.
          </p>
        </FormDialog>
      )}
    </div>
  );
}
