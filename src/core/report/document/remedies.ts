// Each remedy is stated once, under a letter to which the rows refer.
import type { Remedy } from '../model/remedies.ts';
import type { ReportTable } from './blocks.ts';
import { strong, table } from './cells.ts';

/** The letters that label remedies, without I and O, which would pass for digits. */
const LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZ';

function letter(index: number): string {
  return LETTERS.charAt(index % LETTERS.length).repeat(1 + Math.floor(index / LETTERS.length));
}

/** Gives the letters of a row's actions, in the order in which to take them. */
export function remedyLetters(remedies: Remedy[]): (actions: string[]) => string {
  const letters = new Map(remedies.map(({ text }, index) => [text, letter(index)]));
  return (actions) => actions.flatMap((action) => letters.get(action) ?? []).join(', ');
}

/** `subject` heads the column of counts. */
export function remediesTable(remedies: Remedy[], subject: string): ReportTable {
  return table(
    { Remedy: 8, 'What to do': 82, [subject]: 10 },
    remedies.map(({ text, counts: { login, card, address, file } }, index) => [
      [strong(letter(index))],
      text,
      login + card + address || file,
    ]),
  );
}
