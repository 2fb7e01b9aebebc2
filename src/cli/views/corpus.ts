import {
  corpusFacts,
  DEMO_CORPUS,
  downloadStopWords,
  type CorpusDownload,
  type CorpusState,
  type RangeFault,
} from '../../shared/corpus.ts';
import { counted, formatCount } from '../../shared/format.ts';
import { bullets, facts, paragraph, section, step } from '../terminal/layout.ts';

function stateLines(title: string, path: string, state: CorpusState): string[] {
  return [
    ...paragraph(title, { style: 'bold' }),
    ...(state.demo ? paragraph(`DEMO: ${DEMO_CORPUS}`, { style: 'yellow' }) : []),
    ...facts([
      ['Folder', path],
      ['Ranges', `${formatCount(state.soundRanges)} of ${formatCount(state.totalRanges)}`],
      ...(state.estimatedHashes > 0 ? Object.entries(corpusFacts(state)) : []),
    ]),
  ];
}

function nextStep(path: string, { demo }: CorpusState): string[] {
  return demo
    ? step('Try it in a demo audit:', `vault FILE --offline --corpus "${path}"`)
    : step('Use it for every vault audit:', `settings --corpus "${path}"`);
}

export function downloadLines(path: string, result: CorpusDownload): string[] {
  if (result.complete) {
    const title = `The corpus is up to date. This run fetched ${counted(result.fetchedRanges, 'range')}.`;
    return [...stateLines(title, path, result), '', ...nextStep(path, result)];
  }
  return [
    ...stateLines(downloadStopWords(result.stopReason), path, result),
    '',
    ...step('All that arrived is kept. To go on:', `corpus download "${path}"`),
  ];
}

export function buildLines(path: string, state: CorpusState): string[] {
  if (state.complete)
    return [...stateLines('The corpus is built.', path, state), '', ...nextStep(path, state)];
  return [
    ...stateLines('The corpus is built, but parts of the text are missing or damaged.', path, state),
    '',
    ...step(
      'Passwords that would be there get no answer from it. To list the ranges:',
      `corpus check "${path}"`,
    ),
  ];
}

export function checkLines(
  path: string,
  { faults, ...state }: CorpusState & { faults: RangeFault[] },
): string[] {
  if (faults.length === 0) return stateLines('Every range is whole.', path, state);
  const listed = faults.map(
    ({ fault, first, last }) => `${first === last ? first : `${first} to ${last}`}: ${fault}`,
  );
  const title = `The corpus has ${counted(state.totalRanges - state.soundRanges, 'range')} missing, damaged or incomplete.`;
  return [
    ...stateLines(title, path, state),
    ...section('Ranges', bullets(listed)),
    '',
    ...step(
      'Passwords there get no answer from it. Copy it again, or fetch them:',
      `corpus download "${path}"`,
    ),
  ];
}
