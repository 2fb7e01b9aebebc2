import { RefreshCw } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { guideFor } from '../../shared/export-guides.ts';
import { takes } from '../../shared/kinds.ts';
import type { Origin } from '../../shared/origin.ts';
import { useApp } from '../app/context.ts';
import { notify } from '../app/toasts.tsx';
import { useCommand } from '../data/use-command.ts';
import { Banner } from './banner.tsx';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { chooseFiles } from './files.ts';
import { Sentences } from './page.tsx';
import { ReadAgain } from './read-again.tsx';

interface Props extends Pick<ComponentProps<typeof Button>, 'variant' | 'small'> {
  /** The ID of any audit of the series. */
  seriesId: string;
}

/** Reads a series again from wherever it came. A sample has no such place, and gets no button. */
export function CheckAgainButton({ seriesId, ...look }: Props): ReactNode {
  const { audits, navigate } = useApp();
  const finding = useCommand('origin');
  const [origin, setOrigin] = useState<Origin>();
  const close = (): void => setOrigin(undefined);
  const audit = audits.data?.find(({ id }) => id === seriesId);
  if (!audit || audit.sample) return null;

  /** A file that is chosen now is previewed first, since it may be the wrong one. */
  async function choose({ series }: Origin): Promise<void> {
    const start = await chooseFiles('audit');
    if (start.length > 0) navigate({ screen: 'new', start, series });
  }

  async function begin(): Promise<void> {
    const found = await finding.run({ id: seriesId });
    if (!found.ok) notify({ problem: found.problem });
    else if (takes(found.value.kind, 'manager')) setOrigin(found.value);
    else await choose(found.value);
  }

  return (
    <>
      <Button {...look} icon={RefreshCw} isPending={finding.pending} onPress={() => void begin()}>
        Check again
      </Button>
      {origin &&
        (origin.from === 'export' || (origin.from === 'file' && origin.state === 'moved') ? (
          <ChooseAgain origin={origin} onChoose={() => void choose(origin)} onClose={close} />
        ) : (
          <ReadAgain origin={origin} onChoose={() => void choose(origin)} onClose={close} />
        ))}
    </>
  );
}

function ChooseAgain({
  origin,
  onChoose,
  onClose,
}: {
  origin: Origin;
  onChoose: () => void;
  onClose: () => void;
}): ReactNode {
  const { steps } = guideFor(origin.maker);
  const isDatabase = origin.from === 'file' && origin.maker === 'keepass';
  return (
    <Dialog title={`Check “${origin.series}” again`} onClose={onClose}>
      {origin.from === 'file' && (
        <Banner tone="warning" title={`${origin.name} has moved.`}>
          It is no longer where it was read from. Choose it where it is now
          {isDatabase ? '' : ', or export the vault again'}.
        </Banner>
      )}
      {origin.from === 'export' && (
        <p className="muted">Last read: {origin.formatName}. A new export shows what has been fixed.</p>
      )}
      {!isDatabase && <Sentences lines={steps} ordered />}
      <div className="row end">
        <Button onPress={onClose}>Cancel</Button>
        <Button variant="primary" onPress={onChoose}>
          Choose the file…
        </Button>
      </div>
    </Dialog>
  );
}
