import { useState, type ReactNode } from 'react';
import { latestInSeries, type Preview } from '../../../shared/audits.ts';
import type { Job } from '../../../shared/ipc.ts';
import { ownSeries } from '../../../shared/series.ts';
import { useApp } from '../../app/context.ts';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Page } from '../../components/page.tsx';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';
import { CarryAgain } from './carry-again.tsx';
import { ChoicesPanel } from './choices-panel.tsx';
import { ColumnPicker } from './column-picker.tsx';
import { ExtentChoice } from './extent-choice.tsx';
import { OutgoingPanel } from './outgoing-panel.tsx';
import { RecognisedPanel } from './recognised-panel.tsx';
import type { Draft } from './use-draft.ts';

interface Props {
  /** The preview under the default choices. */
  first: Preview;
  sample: boolean;
  draft: Draft;
  /** For one of several vaults: which it is, the series that the earlier ones took, and whether the last was kept. */
  batch?: { place: string; taken: string[]; keep: boolean };
  onStarted: (job: Job, series: string, keep: boolean) => void;
}

export function DraftPreview({ first, batch, onStarted, sample, draft }: Props): ReactNode {
  const names = draft.names ?? {
    name: first.name,
    series: batch && (ownSeries(first, batch.taken).series ?? first.newSeries),
  };
  const { choices } = draft;
  const [picking, setPicking] = useState(false);
  const audits = useApp().audits.data ?? [];
  const exists = (series: string | undefined): boolean =>
    audits.some((audit) => audit.kind === first.kind && audit.series === series);
  // Whether the file is all of its series depends on which series that is.
  const asked = exists(names.series) ? { ...choices, series: names.series } : choices;
  const latest = useQuery('previewDraft', asked ? { choices: asked } : null, {
    live: false,
    keepPrevious: true,
  });
  const start = useCommand('startDraft');
  const preview = latest.data ?? first;
  const previous = latestInSeries(audits, first.kind, names.series ?? preview.series);
  const joins = exists(names.series ?? preview.series);
  const wasKept = previous?.kept ?? false;
  const keep = choices?.keep ?? (preview.canKeep && (wasKept || batch?.keep === true));

  async function begin(): Promise<void> {
    const named = {
      name: names.name.trim() || undefined,
      series: names.series === undefined ? undefined : names.series.trim() || preview.newSeries,
    };
    const started = await start.run({
      choices: {
        ...choices,
        ...named,
        keep,
        whole: joins ? choices?.whole : undefined,
        startSeries: named.series === first.newSeries,
      },
    });
    if (started.ok) onStarted(started.value, named.series ?? preview.series, keep);
  }

  function previewAgain(): void {
    draft.edit({ choices: { ...choices } });
    latest.reload();
  }

  return (
    <Page
      title="Before anything is sent"
      badges={sample && <DemoBadge />}
      lead={
        sample
          ? 'This sample is invented, and is checked against a sandbox on this computer.'
          : `${batch?.place ?? 'The input'} has been read on this computer. Nothing of it has been sent or saved yet.`
      }
      actions={
        <>
          <Button onPress={draft.close}>Back</Button>
          {/* Only what is on the screen can be agreed to. */}
          <Button
            variant="primary"
            isPending={start.pending || latest.loading}
            isDisabled={Boolean(latest.problem)}
            onPress={() => void begin()}
          >
            {preview.notSentReason ? 'Run the local checks' : 'Start the audit'}
          </Button>
        </>
      }
    >
      <ProblemBanner problem={start.problem ?? latest.problem} />
      {previous && preview.columns && !draft.columns?.carry && (
        <CarryAgain
          previous={previous}
          choice={preview.columns}
          onCarry={(carry) => draft.retry({ columns: { ...draft.columns, carry } })}
        />
      )}
      <div className="columns top" aria-busy={latest.loading}>
        <div className="stack">
          <OutgoingPanel preview={preview} sample={sample} onSourcesChanged={previewAgain} />
          <ChoicesPanel
            preview={preview}
            first={first}
            names={names}
            choices={choices ?? {}}
            keep={keep}
            wasKept={wasKept}
            onNames={(changed) => draft.edit({ names: changed })}
            onChoices={(changed) => draft.edit({ choices: changed })}
          />
        </div>
        <div className="stack">
          {joins && (
            <ExtentChoice
              series={names.series ?? preview.series}
              usual={preview.extent}
              whole={choices?.whole}
              onChange={(whole) => draft.edit({ choices: { ...choices, whole } })}
            />
          )}
          <RecognisedPanel
            preview={preview}
            encoding={draft.encoding}
            onEncoding={(encoding) => draft.retry({ encoding })}
            onColumns={() => setPicking(true)}
          />
        </div>
      </div>
      {picking && preview.columns && (
        <ColumnPicker
          kind={preview.kind}
          choice={preview.columns}
          onPick={(columns) => draft.retry({ columns })}
          onClose={() => setPicking(false)}
        />
      )}
    </Page>
  );
}
