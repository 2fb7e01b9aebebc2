import { formatCount, listed } from '../../../shared/format.ts';
import { CONTROL_RESULT_WORDS, FRAMEWORKS, type ControlResult } from '../../../shared/reports.ts';
import type { Report } from '../model/report.ts';
import type { ReportBlock, Cell, Section, Tone } from './blocks.ts';
import { bounded, heading, joined, muted, note, paragraph, strong, table, when } from './cells.ts';

const NAMED = 3;

const RESULT_TONES: Record<ControlResult['result'], Tone> = {
  exceptions: 'exposed',
  'not-assessed': 'not-checked',
  'no-exceptions': 'not-found',
};

export function controlsSection({ controls, frameworks }: Report): Section {
  const silent = frameworks
    .filter((id) => !controls.some(({ framework }) => framework === id))
    .map((id) => FRAMEWORKS[id]);
  const overview = controls.map((control) => [
    FRAMEWORKS[control.framework],
    [{ text: `${control.reference} ${control.title}` }],
    [{ text: CONTROL_RESULT_WORDS[control.result], tone: RESULT_TONES[control.result] }],
    control.exceptionCount,
    control.uncheckedCount,
  ]);
  return {
    title: 'Controls',
    blocks: [
      ...when<ReportBlock>(
        controls.length > 0,
        paragraph(
          'Each framework is scored on its own, because they conflict. A result is evidence for an assessor, not an opinion on compliance. An item that could not be assessed rules out “no exceptions found”.',
        ),
        {
          ...table(
            { Framework: 18, Control: 43, Result: 18, Exceptions: 10, 'Items not assessed': 11 },
            overview,
          ),
          whole: true,
        },
        heading('What each result rests on'),
        note('The CSV and JSON reports name every exception.'),
        table({ Control: 17, 'What it asks, and the evidence': 83 }, controls.map(controlRow)),
      ),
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
      [`Row ${row}`, `Entry ${row}`].includes(label) ? label : `${bounded(label)} (row ${row})`,
    );
  const more = control.exceptionCount - named.length;
  if (more > 0) named.push(`${formatCount(more)} more`);
  return [
    [strong(control.reference), muted(FRAMEWORKS[control.framework])],
    [
      { text: control.asks },
      { text: joined([control.basis, named.length > 0 && `Exceptions: ${listed(named)}.`]) },
      muted(`Cannot show: ${control.cannotShow}`),
    ],
  ];
}
