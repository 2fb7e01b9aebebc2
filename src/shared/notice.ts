/** Something the user should know about an input or a run that is not about one item. Never quotes the input. */
export interface Notice {
  code: string;
  text: string;
  /** It calls for action, and is more than a remark. */
  serious?: true;
}

/** The notices which say that the result covers less than it seems to, or that a source was not what it seems. */
const LIMITING = [
  'spot-check',
  'older-export',
  'import-unfinished',
  'corpus-demo',
  'corpus-small',
  'corpus-gone',
];

/** Whether the result is unsafe to trust without it. */
export function limitsResult({ code, serious }: Notice): boolean {
  return serious ?? LIMITING.includes(code);
}

/** Whether the notice says what every export of the format leaves out, which is no fault of this file. */
export function isRemarkOnFormat({ code, serious }: Notice): boolean {
  return code === 'export-incomplete' && !serious;
}
