import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { Button } from './button.tsx';

interface Props<Command extends string> {
  label: string;
  small?: boolean;
  commands: (readonly [command: Command, text: string])[];
  isDisabled?: boolean;
  onCommand: (command: Command) => void;
}

/** A menu of the commands that a bar has no room for. */
export function MenuButton<Command extends string>({
  label,
  small,
  commands,
  isDisabled,
  onCommand,
}: Props<Command>): ReactNode {
  return (
    <MenuTrigger>
      <Button small={small} variant="quiet" icon={Ellipsis} isDisabled={isDisabled}>
        {label}
      </Button>
      <Popover placement="bottom start" offset={4}>
        <Menu className="menu">
          {commands.map(([command, text]) => (
            <MenuItem key={command} onAction={() => onCommand(command)}>
              {text}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
