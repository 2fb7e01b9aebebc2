import { ExternalLink } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Entry } from '../../../../shared/items.ts';
import { Button } from '../../../components/button.tsx';
import { FormDialog } from '../../../components/dialog.tsx';
import { ListCredit } from '../../../components/site-lists.tsx';
import { useCommand } from '../../../data/use-command.ts';
import { useQuery } from '../../../data/use-query.ts';

export function ChangePassword({ auditId, entry }: { auditId: string; entry: Entry }): ReactNode {
  const [asking, setAsking] = useState(false);
  const open = useCommand('openChangePassword');
  const page = useQuery('entry', { id: auditId, row: entry.row }).data?.changePassword;
  if (!page) return null;
  const { host } = new URL(page.url);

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
          {page.isListed ? (
            <>
              <p className="muted">
                This is where a public list says that passwords for {entry.site} are changed. Check that it is
                a site you expect.
              </p>
              <ListCredit id="change-password-URLs" />
            </>
          ) : (
            <p className="muted">
              This is the site saved with the entry. Check that it is the one you expect. Some sites have no
              page for changing a password at the standard address: there, sign in and look under the
              account's settings.
            </p>
          )}
        </FormDialog>
      )}
    </div>
  );
}
