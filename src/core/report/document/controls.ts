import { counted, formatCount, listed } from '../../../shared/format.ts';
import { CONTROL_RESULT_WORDS, FRAMEWORKS, type ControlResult } from '../../../shared/reports.ts';
import type { Report } from '../model/report.ts';
import type { Cell, Section, Tone } from './blocks.ts';
import { muted, note, paragraph, strong, table, when } from './cells.ts';

const RESULT_TONES: Record<ControlResult['result'], Tone> = {
  exceptions: 'exposed',
  'not-assessed': 'not-checked',
  'no-exceptions': 'not-found',
};

/** Such as "2 with exceptions, 1 not assessed". */
export function describeResults(controls: Pick<ControlResult, 'result'>[]): string {
  const words = {
    exceptions: 'with exceptions',
    'no-exceptions': 'with none found',
    'not-assessed': 'not assessed',
  };
  return Object.entries(words)
    .map(([wanted, text]) => ({ text, count: controls.filter(({ result }) => result === wanted).length }))
    .flatMap(({ text, count }) => when(count > 0, `${formatCount(count)} ${text}`))
    .join(', ');
}

export function controlsSection({ controls, frameworks, options }: Report): Section {
  // Only a framework that the user asked for by name is missed.
  const silent = frameworks
    .filter((id) => options.frameworks && !controls.some(({ framework }) => framework === id))
    .map((id) => FRAMEWORKS[id]);
  const rows = controls.map((control): Cell[] => [
    [strong(control.title), muted(`${FRAMEWORKS[control.framework]}: ${control.reference}`)],
    [
      {
        text:
          control.exceptionCount > 0
            ? counted(control.exceptionCount, 'exception')
            : CONTROL_RESULT_WORDS[control.result],
        tone: RESULT_TONES[control.result],
      },
    ],
    [{ text: `${control.basis} Cannot show: ${control.cannotShow}`, look: 'muted' }],
  ]);
  return {
    title: 'Controls',
    blocks: [
      ...when(
        rows.length > 0,
        paragraph(
          'These are evidence for an assessor, not an opinion on compliance. The CSV report names every exception.',
        ),
        table({ Control: 26, Result: 18, 'What it rests on': 62 }, rows),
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
