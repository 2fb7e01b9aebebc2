import { ITEM_KIND_WORDS, type Choices, type Extent, type Preview } from '../../shared/audits.ts';
import { describeCost } from '../../shared/cost.ts';
import { counted, formatCount } from '../../shared/format.ts';
import { describeOutgoing, PWNED_SENDS, UPPER_BOUNDS } from '../../shared/outgoing.ts';
import { describeJoin } from '../../shared/series.ts';
import { describeSource, SOURCE_NAMES } from '../../shared/source-use.ts';
import { sum } from '../../shared/totals.ts';
import { ITEM_KINDS, type ItemKind } from '../../shared/verdicts.ts';
import { bullets, facts, paragraph, section } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { describeFile } from './audit.ts';
import { countColumn, reasonLines } from './counts.ts';
import { columnLines } from './problem.ts';

const EXTENT_WORDS: Record<Extent, string> = {
  whole: 'All of its series.',
  partial: 'A spot check, which closes nothing that it lacks. If it is all of the series, give --whole.',
  older: 'An older file, which undoes nothing that a later one showed. To make it current, give --whole.',
};

const NOT_SENT = {
  offline: 'None: offline, so the look-ups would wait',
  'no-credentials': 'None: no source is set up, so the look-ups would wait',
};

export function* previewLines(preview: Preview, { whole }: Choices): Generator<string> {
  const { items, notSentReason } = preview;
  const total = (kind: ItemKind): number => sum(Object.values(items[kind]));
  yield* paragraph('Dry run: nothing was sent or saved.', { style: 'bold' });
  yield* facts([
    ['Name', preview.name],
    ['Series', describeJoin(preview)],
    ['Taken as', EXTENT_WORDS[chosenExtent(preview, whole)]],
    ...preview.files.map((file): [string, string] => ['File', describeFile(file, preview.kind)]),
    ...preview.sources.map((use): [string, string | null] => [
      SOURCE_NAMES[use.id],
      use.location && describeSource(use),
    ]),
    ['Service', notSentReason && NOT_SENT[notSentReason]],
  ]);
  if (preview.columns) yield* section('Columns', columnLines(preview.columns));
  yield* section(
    'Recognised',
    table<ItemKind>(
      [
        { title: 'Kind', text: (kind) => ITEM_KIND_WORDS[kind].title },
        countColumn('To check', (kind) => items[kind].toCheck),
        countColumn('Cannot be checked', (kind) => items[kind].notCheckable),
        countColumn('Left out', (kind) => items[kind].leftOut),
        countColumn('Skipped', (kind) => items[kind].skipped),
        countColumn('Total', total),
      ],
      ITEM_KINDS.filter((kind) => total(kind) > 0),
    ),
  );
  yield* section('Not to be looked up', reasonLines(preview.reasons));
  yield* section(
    `What would leave this machine${notSentReason ? ' later' : ''}, in ${counted(preview.requests, 'look-up request')}`,
    outgoingLines(preview),
  );
  const cost = describeCost(preview);
  yield* section('Cost', cost ? paragraph(cost, { lead: '  ' }) : []);
  const offer =
    notSentReason === 'no-credentials' && items.password.toCheck > 0 && !preview.corpus
      ? [`To check the passwords with no account, add --pwned. ${PWNED_SENDS}`]
      : [];
  yield* section('Notes', bullets([...preview.notices.map(({ text }) => text), ...offer]));
}

/** `--partial` does not make an older file current. */
function chosenExtent({ extent }: Preview, whole: Choices['whole']): Extent {
  if (whole === undefined) return extent;
  return whole ? 'whole' : extent === 'older' ? extent : 'partial';
}

function outgoingLines({ outgoing }: Preview): string[] {
  const kinds = describeOutgoing(outgoing);
  if (kinds.length === 0) return paragraph('Nothing.', { lead: '  ' });
  return kinds.flatMap(({ kind, name, count, detail }) => [
    ...paragraph(`${name}: ${UPPER_BOUNDS.includes(kind) ? 'at most ' : ''}${formatCount(count)}`, {
      lead: '  ',
    }),
    ...paragraph(detail, { lead: '    ', style: 'dim' }),
  ]);
}
