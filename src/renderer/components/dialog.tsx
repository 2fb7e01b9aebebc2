import { X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode, type ComponentProps } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import type { Problem } from '../../shared/errors.ts';
import type { Outcome } from '../../shared/ipc.ts';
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
  /** The form is pending until a promise settles, and then shows the problem that it gave. */
  onSubmit: () => void | Promise<Problem | undefined | void>;
  danger?: boolean;
  disabled?: boolean;
  /** This and `problem` are for work that goes on outside `onSubmit`. */
  pending?: boolean;
  problem?: Problem;
}

export function FormDialog({
  action,
  onSubmit,
  danger,
  disabled,
  children,
  ...props
}: FormDialogProps): ReactNode {
  const [attempt, setAttempt] = useState<{ pending?: true; problem?: Problem }>({});
  const pending = props.pending || attempt.pending;

  async function submit(): Promise<void> {
    setAttempt({ pending: true });
    setAttempt({ problem: (await onSubmit()) ?? undefined });
  }

  return (
    <Dialog {...props}>
      <Form onSubmit={() => pending || submit()}>
        {children}
        <ProblemBanner problem={attempt.problem ?? props.problem} />
        <div className="row end">
          <Button onPress={props.onClose}>Cancel</Button>
          <Button
            type="submit"
            variant={danger ? 'danger' : 'primary'}
            isPending={pending}
            isDisabled={disabled && !pending}
          >
            {action}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

interface CommandDialogProps<Value> extends Omit<FormDialogProps, 'onSubmit'> {
  run: () => Promise<Outcome<Value>>;
  /** Giving false keeps the form open, as when a save dialog was dismissed. */
  onDone?: (answer: Value) => unknown;
}

/** A form that makes one change to the data folder. It closes once that is made, and the screens then show it. */
export function CommandDialog<Value>({ run, onDone, ...form }: CommandDialogProps<Value>): ReactNode {
  async function submit(): Promise<Problem | void> {
    const outcome = await run();
    if (!outcome.ok) return outcome.problem;
    if (onDone?.(outcome.value) === false) return;
    form.onClose();
    void refreshQueries();
  }
  return <FormDialog {...form} onSubmit={submit} />;
}

interface DialogButtonProps extends Omit<ComponentProps<typeof Button>, 'onPress'> {
  dialog: (close: () => void) => ReactNode;
}

export function DialogButton({ dialog, ...button }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onPress={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
