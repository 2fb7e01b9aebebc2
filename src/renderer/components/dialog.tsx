import { X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import type { Problem } from '../../shared/errors.ts';
import type { CallInput, CallName, CallOutputs } from '../../shared/ipc.ts';
import { useCommand } from '../data/use-command.ts';
import { refreshQueries } from '../data/use-query.ts';
import { ProblemBanner } from './banner.tsx';
import { Button, IconButton } from './button.tsx';
import { Form } from './fields.tsx';
import './dialog.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is drawn, so what was typed in it goes when it closes. */
export function Dialog({ title, onClose, wide, children }: DialogProps): ReactNode {
  useReturnOfFocus();
  return (
    <ModalOverlay isOpen onOpenChange={onClose} className="scrim">
      <Modal className={wide ? 'modal wide' : 'modal'}>
        <AriaDialog className="stack">
          <div className="row spread">
            <Heading slot="title">{title}</Heading>
            <IconButton icon={X} label="Close" onPress={onClose} />
          </div>
          <StartAtFirstField>{children}</StartAtFirstField>
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

/** The library returns it on the next frame. When a dialog closes after saving, the page can still be inert then. */
function useReturnOfFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () =>
      queueMicrotask(() => {
        if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
      }),
    [opener],
  );
}

const FIELDS = 'input:not([type="radio"]), input:checked, textarea, select';

function StartAtFirstField({ children }: { children: ReactNode }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current?.querySelector<HTMLElement>(FIELDS)?.focus(), []);
  return (
    <div className="stack" ref={body}>
      {children}
    </div>
  );
}

interface FormDialogProps extends DialogProps {
  /** The words on the button that submits. */
  action: string;
  onSubmit: () => unknown;
  danger?: boolean;
  disabled?: boolean;
  pending?: boolean;
  problem?: Problem;
}

export function FormDialog({
  action,
  onSubmit,
  danger,
  disabled,
  pending,
  problem,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <Form onSubmit={() => pending || onSubmit()}>
        {children}
        <ProblemBanner problem={problem} />
        <div className="row end">
          <Button onPress={dialog.onClose}>Cancel</Button>
          <Button
            type="submit"
            variant={danger ? 'danger' : 'primary'}
            isPending={pending}
            isDisabled={disabled}
          >
            {action}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

interface CommandDialogProps<Name extends CallName> extends Omit<
  FormDialogProps,
  'onSubmit' | 'pending' | 'problem'
> {
  command: Name;
  input: CallInput<Name>;
  onDone?: (answer: CallOutputs[Name]) => void;
}

/** A form that makes one change to the data folder. It closes once that is made, and the screens then show it. */
export function CommandDialog<Name extends CallName>({
  command,
  input,
  onDone,
  ...form
}: CommandDialogProps<Name>): ReactNode {
  const { run, pending, problem } = useCommand(command);

  async function submit(): Promise<void> {
    const outcome = await run(input);
    if (!outcome.ok) return;
    onDone?.(outcome.value);
    form.onClose();
    void refreshQueries();
  }

  return <FormDialog {...form} pending={pending} problem={problem} onSubmit={submit} />;
}
