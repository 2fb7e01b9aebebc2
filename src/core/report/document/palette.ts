import type { Tone } from './blocks.ts';

/** The app's light theme. */
export const COLOURS = {
  text: '#151a23',
  muted: '#566070',
  line: '#dfe3e9',
  strongLine: '#9aa3b2',
  sunken: '#f4f5f8',
  paper: '#ffffff',
};

/** Each tone's colours: for text, for a background behind that text, and for a chart. */
export const TONES: Record<Tone, { ink: string; wash: string; fill: string }> = {
  exposed: { ink: '#b42318', wash: '#fdecea', fill: '#d92d20' },
  dictionary: { ink: '#a8400a', wash: '#fff0e4', fill: '#f38744' },
  possible: { ink: '#6d35c4', wash: '#f2ecff', fill: '#9160e8' },
  'not-checked': { ink: '#7d5700', wash: '#fff4d1', fill: '#e3ae12' },
  'not-found': { ink: '#1c6660', wash: '#e6f3f1', fill: '#6bb3aa' },
  skipped: { ink: '#505968', wash: '#eef0f4', fill: '#c9ced8' },
  accent: { ink: '#2f4ecf', wash: '#eef2ff', fill: '#3455db' },
};
