import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';
import { joined } from '../../shared/format.ts';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  variant?: 'primary' | 'danger' | 'quiet';
  small?: boolean;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Button({ variant, small, icon: Icon, children, isPending, ...props }: Props): ReactNode {
  // The library's own pending state leaves an announcement that names the button after the button has gone.
  const waiting = isPending && ({ 'aria-disabled': true, type: 'button', onPress: undefined } as const);
  return (
    <AriaButton {...props} {...waiting} className={joined(' ', ['button', variant, small && 'small'])}>
      {isPending ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

export function IconButton({
  icon: Icon,
  label,
  onPress,
}: {
  icon: LucideIcon;
  label: string;
  onPress?: () => void;
}): ReactNode {
  return (
    <AriaButton className="button quiet icon" aria-label={label} onPress={onPress}>
      <Icon />
    </AriaButton>
  );
}

/** A button that reads as a link, for going to another screen from within text or a table. */
export function LinkButton({ onPress, children }: { onPress: () => void; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="link" onClick={onPress}>
      {children}
    </button>
  );
}
