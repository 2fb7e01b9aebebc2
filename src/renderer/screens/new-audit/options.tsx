import type { ReactNode } from 'react';
import type { Choices, Preview } from '../../../shared/audits.ts';
import { RANGE_CAVEAT } from '../../../shared/exposures.ts';
import { counted } from '../../../shared/format.ts';
import { takes, KIND_FACTS, type Skippable } from '../../../shared/kinds.ts';
import { describeJoin } from '../../../shared/series.ts';
import { SeriesPicker } from '../../components/series-picker.tsx';
import { TextField, Toggle } from '../../components/fields.tsx';
import { RequestLimitField } from '../../components/request-limit.tsx';

export interface Names {
  name: string;
  /** Undefined while it is left to the input's contents. */
  series?: string;
}

interface Props {
  preview: Preview;
  /** With nothing left out, so it tells which switches are of use. */
  first: Preview;
  names: Names;
  choices: Choices;
  keep: boolean;
  onNames: (names: Names) => void;
  onChoices: (choices: Choices) => void;
}

export function Options({ preview, first, names, choices, keep, onNames, onChoices }: Props): ReactNode {
  const { skip = [], range = {} } = choices;
  const choose = (change: Choices): void => onChoices({ ...choices, ...change });
  const include = (part: Skippable): { checked: boolean; onChange: (checked: boolean) => void } => ({
    checked: !skip.includes(part),
    onChange: (checked) =>
      choose({ skip: checked ? skip.filter((other) => other !== part) : [...skip, part] }),
  });
  const { skippable } = KIND_FACTS[preview.kind];

  return (
    <>
      {takes(preview.kind, 'keep') && (
        <Toggle
          label="Keep for re-checks"
          hint={
            preview.canKeep
              ? 'Watches for new exposures without the file. The hashes stay on this computer, encrypted, and each re-check sends the same requests.'
              : 'This needs a lasting data key, and there is no keychain to hold one.'
          }
          disabled={!preview.canKeep}
          checked={keep}
          onChange={(checked) => choose({ keep: checked })}
        />
      )}
      <TextField
        label="Name"
        maxLength={200}
        value={names.name}
        onChange={(name) => onNames({ ...names, name })}
      />
      <SeriesPicker
        kind={preview.kind}
        value={names.series ?? preview.series}
        newName={preview.newSeries}
        hint={`${names.series === undefined && preview.joinedBy ? describeJoin(preview) : ''} The audits of a series share their tasks.`}
        onChange={(series) => onNames({ ...names, series })}
      />
      {skippable.includes('emails') && (preview.items.email.toCheck > 0 || skip.includes('emails')) && (
        <Toggle label="Check the email addresses among the usernames" {...include('emails')} />
      )}
      {skippable.includes('cards') &&
        (preview.items.card.toCheck > 0 || skip.some((part) => part !== 'emails')) && (
          <Toggle label="Check the payment cards in the vault" {...include('cards')} />
        )}
      {first.shortCards > 0 && !skip.includes('cards') && (
        <Toggle
          label={`Include ${counted(first.shortCards, 'card')} with under 16 digits`}
          hint="Eight digits of such a number are more than PCI DSS lets a merchant store."
          {...include('short-cards')}
        />
      )}
      {takes(preview.kind, 'date-range') && (
        <div className="pair">
          <TextField
            type="date"
            label="Exposures from"
            hint="Leave both empty for all dates."
            max={range.until}
            value={range.since ?? ''}
            onChange={(since) => choose({ range: { ...range, since: since || undefined } })}
          />
          <TextField
            type="date"
            label="Exposures up to"
            hint={RANGE_CAVEAT}
            min={range.since}
            value={range.until ?? ''}
            onChange={(until) => choose({ range: { ...range, until: until || undefined } })}
          />
        </div>
      )}
      {preview.service && (
        <div className="pair">
          <RequestLimitField
            value={choices.maxRequests}
            onChange={(maxRequests) => choose({ maxRequests })}
          />
        </div>
      )}
    </>
  );
}
