import { useState, type ReactNode } from 'react';
import { countedEntries, latestInSeries, type Preview } from '../../../shared/audits.ts';
import type { Job } from '../../../shared/ipc.ts';
import { hasSites } from '../../../shared/kinds.ts';
import { describeChecked, describeNeedingAccount } from '../../../shared/preview-words.ts';
import { ownSeries } from '../../../shared/series.ts';
import { useApp } from '../../app/context.ts';
import { DemoBadge, KIND_ICONS } from '../../components/audit-labels.tsx';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { Page } from '../../components/page.tsx';
import { SiteListsOffer } from '../../components/site-lists.tsx';
import { Loading } from '../../components/states.tsx';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';
import { CarryAgain } from './carry-again.tsx';
import { Cautions } from './cautions.tsx';
import { ColumnPicker } from './column-picker.tsx';
import { Consent } from './consent.tsx';
import { Details } from './details.tsx';
import { ExtentChoice } from './extent-choice.tsx';
import { KindSelect } from './kind-choice.tsx';
import { Options } from './options.tsx';
import type { Draft } from './use-draft.ts';

interface Props {
  /** The preview under the default choices. */
  first: Preview;
  /** The series that the user meant it for. */
  meant?: string;
  sample: boolean;
  draft: Draft;
  /** For one of several files: which it is, the series that the earlier ones took, and whether the last was kept. */
  batch?: { place: string; taken: string[]; keep: boolean };
  onStarted: (job: Job, series: string, keep: boolean) => void;
}

const ASKED_ONCE = { live: false, keepPrevious: true };

export function DraftPreview({ first, meant, batch, onStarted, sample, draft }: Props): ReactNode {
  const names = draft.names ?? {
    name: first.name,
    series: meant ?? (batch && (ownSeries(first, batch.taken).series ?? first.newSeries)),
  };
  const { choices } = draft;
  const [picking, setPicking] = useState(false);
  const audits = useApp().audits.data ?? [];
  const exists = (series: string | undefined): boolean =>
    audits.some((audit) => audit.kind === first.kind && audit.series === series);
  // Whether the file is all of its series depends on which series that is.
  const asked = exists(names.series) ? { ...choices, series: names.series } : choices;
  const latest = useQuery('previewDraft', asked ? { choices: asked } : null, ASKED_ONCE);
  const asSet = latest.data ?? first;
  // Passwords that have no source are shown as they would be checked once the user has agreed to one.
  const lacksSource =
    asSet.notSentReason === 'no-credentials' && asSet.items.password.toCheck > 0 && !asSet.corpus;
  const offer = useQuery(
    'previewDraft',
    lacksSource ? { choices: asked ?? {}, pwned: true } : null,
    ASKED_ONCE,
  );
  const offerProblem = lacksSource ? offer.problem : undefined;
  const isOffer = lacksSource && !offerProblem;
  const preview = (isOffer && offer.data) || asSet;
  const start = useCommand('startDraft');
  const series = names.series ?? preview.series;
  const previous = latestInSeries(audits, first.kind, series);
  const joins = exists(series);
  const wasKept = previous?.kept ?? false;
  const keep = choices?.keep ?? (preview.canKeep && (wasKept || batch?.keep === true));

  async function begin(offline: boolean): Promise<void> {
    const named = {
      name: names.name.trim() || undefined,
      series: names.series === undefined ? undefined : names.series.trim() || preview.newSeries,
    };
    const started = await start.run({
      choices: {
        ...choices,
        ...named,
        keep,
        offline,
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

  if (isOffer && !offer.data) return <Loading text="Reading on this computer…" />;
  const Icon = KIND_ICONS[preview.kind];
  const extent = joins && (
    <ExtentChoice
      series={series}
      usual={preview.extent}
      whole={choices?.whole}
      onChange={(whole) => draft.edit({ choices: { ...choices, whole } })}
    />
  );
  return (
    <div className="preview">
      <Page
        title={titleOf(preview)}
        badges={sample && <DemoBadge />}
        lead={
          sample
            ? 'This sample is invented.'
            : `${batch ? `${batch.place}. ` : ''}Nothing has been sent or saved.`
        }
        actions={<Button onPress={draft.close}>Back</Button>}
      >
        <div className="card preview-card" aria-busy={latest.loading}>
          <div className="stack">
            <div className="file-line">
              <span className="state-icon tone-info">
                <Icon size={20} />
              </span>
              <ul className="grow">
                {preview.files.map(({ name, formatName, entries }, index) => (
                  <li key={index}>
                    <strong className="truncate" title={name}>
                      {name}
                    </strong>
                    <small>
                      {formatName} · {countedEntries(entries, preview.kind)}
                      {joins && index === 0 && ` · Joins “${series}”`}
                    </small>
                  </li>
                ))}
              </ul>
              {preview.columns && (
                <LinkButton onPress={() => setPicking(true)}>Change the columns…</LinkButton>
              )}
              {!(draft.input && 'manager' in draft.input) && (
                <KindSelect kind={preview.kind} onChange={draft.readAs} />
              )}
            </div>
            <Cautions preview={preview} draft={draft} sample={sample} />
            {preview.extent !== 'whole' && extent}
            {wasKept && !keep && (choices?.whole ?? preview.extent === 'whole') && (
              <Banner tone="warning">The re-checks of this series end unless this audit is kept too.</Banner>
            )}
            {previous && preview.columns && !draft.columns?.carry && (
              <CarryAgain
                previous={previous}
                choice={preview.columns}
                onCarry={(carry) => draft.retry({ columns: { ...draft.columns, carry } })}
              />
            )}
          </div>
          <Consent
            preview={preview}
            sample={sample}
            isOffer={isOffer}
            hasNoSource={asSet.notSentReason !== null}
            // Only what is on the screen can be agreed to.
            isPending={start.pending || latest.loading || offer.loading}
            isDisabled={Boolean(latest.problem)}
            onStart={begin}
            onSignedIn={previewAgain}
          />
        </div>
        <ProblemBanner problem={start.problem ?? latest.problem ?? offerProblem} />
        <div className="folds">
          <details className="disclosure">
            <summary>Options</summary>
            <div className="stack">
              <Options
                preview={preview}
                first={first}
                names={names}
                choices={choices ?? {}}
                keep={keep}
                onNames={(changed) => draft.edit({ names: changed })}
                onChoices={(changed) => draft.edit({ choices: changed })}
              />
              {preview.extent === 'whole' && extent}
              {hasSites({ kind: preview.kind, sample }) && !isOffer && <SiteListsOffer />}
            </div>
          </details>
          <details className="disclosure">
            <summary>Details</summary>
            <div className="stack">
              <Details preview={preview} />
            </div>
          </details>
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
    </div>
  );
}

function titleOf(preview: Preview): string {
  const [checked, waiting] = [describeChecked(preview), describeNeedingAccount(preview)];
  if (checked) return `Ready to check ${checked}`;
  return waiting ? `Checking ${waiting} needs an account` : 'Only the local checks can run';
}
