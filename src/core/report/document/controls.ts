import { formatCount, listed } from '../../../shared/format.ts';
import { CONTROL_RESULT_WORDS, FRAMEWORKS, type ControlResult } from '../../../shared/reports.ts';
import type { Report } from '../model/report.ts';
import type { Cell, Section, Tone } from './blocks.ts';
import { bounded, heading, muted, note, paragraph, strong, table, when } from './cells.ts';

const NAMED = 8;

export const RESULTS = ['exceptions', 'not-assessed', 'no-exceptions'] as const;
export const RESULT_TONES: Record<ControlResult['result'], Tone> = {
  exceptions: 'exposed',
  'not-assessed': 'not-checked',
  'no-exceptions': 'not-found',
};

export function controlsSection({ controls, frameworks }: Report): Section {
  const byFramework = Map.groupBy(controls, ({ framework }) => framework);
  const silent = frameworks.filter((framework) => !byFramework.has(framework)).map((id) => FRAMEWORKS[id]);
  return {
    title: 'Controls',
    blocks: [
      ...when(
        controls.length > 0,
        paragraph(
          'Each framework is scored on its own, because they conflict. A result is evidence for an assessor, not an opinion on compliance. An item that could not be assessed rules out “no exceptions found”.',
        ),
      ),
      ...[...byFramework].flatMap(([framework, results]) => [
        heading(FRAMEWORKS[framework]),
        table({ Control: 31, Result: 20, Evidence: 49 }, results.map(controlRow)),
      ]),
      ...when(
        silent.length > 0,
        note(
          `Not assessed, since this kind of audit gives no evidence for their controls: ${listed(silent)}.`,
        ),
      ),
    ],
  };
}

function controlRow(control: ControlResult): Cell[] {
  const named = control.exceptions
    .slice(0, NAMED)
    .map(({ label, row }) =>
      label.endsWith(` ${row}`) && /^(Row|Entry) \d+$/.test(label) ? label : `${bounded(label)} (row ${row})`,
    );
  const more = control.exceptionCount - named.length;
  if (more > 0) named.push(`${formatCount(more)} more, which the CSV and JSON reports name`);
  return [
    [strong(control.reference), strong(control.title), muted(control.asks)],
    [{ text: CONTROL_RESULT_WORDS[control.result], tone: RESULT_TONES[control.result] }],
    [
      { text: control.basis },
      { text: named.length > 0 ? `Exceptions: ${listed(named)}.` : '' },
      muted(`Cannot show: ${control.cannotShow}`),
    ],
  ];
}
