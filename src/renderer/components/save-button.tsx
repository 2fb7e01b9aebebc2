import { Download, Users } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { ChosenFile, Outcome } from '../../shared/ipc.ts';
import type { HandoutOptions } from '../../shared/reports.ts';
import { call } from '../data/bridge.ts';
import { Button } from './button.tsx';
import { useSave } from './files.ts';

interface Props extends Omit<ComponentProps<typeof Button>, 'onPress'> {
  run: () => Promise<Outcome<ChosenFile | null>>;
}

export function SaveButton({ run, ...button }: Props): ReactNode {
  const { save, pending } = useSave();
  return <Button icon={Download} {...button} isPending={pending} onPress={() => void save(run())} />;
}

export function SaveHandouts({
  options,
  disabled,
}: {
  options: HandoutOptions;
  disabled?: boolean;
}): ReactNode {
  return (
    <SaveButton icon={Users} isDisabled={disabled} run={() => call('saveHandouts', options)}>
      Save handouts for owners…
    </SaveButton>
  );
}
