// Every line that is printed is made here or in table.ts, where control characters are made visible.
import { styleText } from 'node:util';
import { escapeControls } from '../../core/index.ts';
import { formatCount } from '../../shared/format.ts';
import { widthOf, wrap } from './wrap.ts';
import type { WorkspaceInfo } from '../../shared/workspaces.ts';

const USUAL_WIDTH = 80;
const NARROWEST = 40;
const WIDEST = 110;

export type Lines = Iterable<string>;
export type Style = Parameters<typeof styleText>[0];

export interface Look {
  style?: Style;
  /** Starts the first line, and the others are indented to match. */
  lead?: string;
  /** Standard output unless given. */
  stream?: NodeJS.WriteStream;
}

export function lineWidth(stream: NodeJS.WriteStream = process.stdout): number {
  return Math.max(NARROWEST, Math.min(WIDEST, stream.columns || USUAL_WIDTH));
}

/** The text in its style. It stays plain for a pipe, and under NO_COLOR. */
export function painted(text: string, { style, stream = process.stdout }: Look): string {
  return style && text && !process.env.NO_COLOR ? styleText(style, text, { stream }) : text;
}

export function paragraph(text: string, look: Look = {}): string[] {
  const { lead = '' } = look;
  const indent = ' '.repeat(widthOf(lead));
  return wrap(escapeControls(text), lineWidth(look.stream) - indent.length).map(
    (line, index) => (index === 0 ? lead : indent) + painted(line, look),
  );
}

/** A blank line, a heading and its body; nothing when the body is empty. */
export function* section(title: string, body: Lines): Generator<string> {
  let started = false;
  for (const line of body) {
    if (!started) yield* ['', ...paragraph(title, { style: 'bold' })];
    started = true;
    yield line;
  }
}

export function bullets(texts: string[], stream?: NodeJS.WriteStream): string[] {
  return texts.flatMap((text) => paragraph(text, { lead: '  - ', stream }));
}

/** Names and values in two columns. A name with no value is left out. */
export function facts(pairs: [name: string, value: string | null | undefined | false][]): string[] {
  const shown = pairs.filter((pair): pair is [string, string] => Boolean(pair[1]));
  const width = Math.max(...shown.map(([name]) => name.length));
  return shown.flatMap(([name, value]) => paragraph(value, { lead: `  ${name.padEnd(width)}  ` }));
}

/** A line that is never wrapped, so that it can be copied. */
export function verbatim(text: string, indent = 4): string {
  return ' '.repeat(indent) + painted(escapeControls(text), { style: 'cyan' });
}

/** What to do, with the command that does it. */
export function step(text: string, args: string): string[] {
  return [...paragraph(text, { lead: '  ' }), verbatim(`exposure-audit ${workspaceOption}${args}`)];
}

/** Under a list that was cut short, the command that prints all of it. */
export function stepToRest(total: number, shown: number, args: string): string[] {
  return total > shown ? step(`${formatCount(total - shown)} more:`, `${args} --all`) : [];
}

let workspaceOption = '';

/** Makes the commands that `step` suggests act on this workspace. A name that a shell would misread gives way to the ID. */
export function suggestWorkspace({ id, name }: WorkspaceInfo): void {
  const word = /^[\p{L}\d][\p{L}\p{M}\d .,&'()-]*$/u.test(name) ? name : id;
  workspaceOption = `--workspace ${/^[\w.-]+$/.test(word) ? word : `"${word}"`} `;
}

export function suggestNoWorkspace(): void {
  workspaceOption = '';
}
