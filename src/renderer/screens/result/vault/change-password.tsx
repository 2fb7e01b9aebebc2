import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Entry } from '../../../../shared/items.ts';
import { DialogButton, CommandDialog } from '../../../components/dialog.tsx';
import { ListCredit } from '../../../components/site-lists.tsx';
import { call } from '../../../data/bridge.ts';
import { useQuery } from '../../../data/use-query.ts';

export function ChangePassword({ auditId: id, entry }: { auditId: string; entry: Entry }): ReactNode {
  const page = useQuery('entry', { id, row: entry.row }).data?.changePassword;
  if (!page) return null;
  const { host } = new URL(page.url);
  const confirm = (close: () => void): ReactNode => (
    <CommandDialog
      title="Open this site?"
      action="Open in the browser"
      run={() => call('openChangePassword', { id, row: entry.row, host })}
      onClose={close}
    >
      <p className="host">{host}</p>
      {page.isListed ? (
        <>
          <p className="muted">
            This is where a public list says that passwords for {entry.site} are changed. Check that it is a
            site you expect.
          </p>
          <ListCredit id="change-password-URLs" />
        </>
      ) : (
        <p className="muted">
          This is the site saved with the entry. Check that it is the one you expect. Some sites have no page
          for changing a password at the standard address: there, sign in and look under the account's
          settings.
        </p>
      )}
    </CommandDialog>
  );
  return (
    <div className="row">
      <DialogButton small icon={ExternalLink} dialog={confirm}>
        Change password…
      </DialogButton>
    </div>
  );
}
