import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HandoutOptions } from '../../shared/reports.ts';
import { useCommand } from '../data/use-command.ts';
import { Button } from './button.tsx';
import { useAnnounceSaved } from './use-files.ts';

export function SaveHandouts({
  options,
  disabled,
}: {
  options: HandoutOptions;
  disabled?: boolean;
}): ReactNode {
  const save = useCommand('saveHandouts');
  const announce = useAnnounceSaved();
  return (
    <Button
      icon={Users}
      isDisabled={disabled}
      isPending={save.pending}
      onPress={() => void save.run(options).then(announce)}
    >
      Save handouts for owners…
    </Button>
  );
}
