import type { ReactNode } from 'react';
import { AccountForm } from './account-form.tsx';
import { Dialog } from './dialog.tsx';

export function SignInDialog({
  onSignedIn,
  onClose,
}: {
  onSignedIn?: () => void;
  onClose: () => void;
}): ReactNode {
  return (
    <Dialog title="Sign in to the exposure service" onClose={onClose}>
      <p className="muted">
        Your provider gives you all three. They are kept in the system keychain, never in a file.
      </p>
      <AccountForm
        onSignedIn={() => {
          onClose();
          onSignedIn?.();
        }}
      />
    </Dialog>
  );
}
