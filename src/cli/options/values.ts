// Parsers for options' values. Each refusal starts with "Give", from which usage.ts words its message.
import { InvalidArgumentError } from 'commander';
import { dueDaysSchema, MOST_DUE_DAYS, type DueDays } from '../../shared/deadlines.ts';

type Parser<Value> = (text: string) => Value;

function refuse(wanted: string): never {
  throw new InvalidArgumentError(`Give ${wanted}.`);
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): Parser<number> {
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  return (text) =>
    /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most
      ? Number(text)
      : refuse(`a whole number ${range}`);
}

export function textUpTo(length: number): Parser<string> {
  return (text) => (text.length <= length ? text : refuse(`at most ${length} characters`));
}

export function oneOf<Name extends string>(names: readonly Name[], quantity = 'one'): Parser<Name> {
  return (text) =>
    names.find((name) => name === text.trim().toLowerCase()) ?? refuse(`${quantity} of: ${names.join(', ')}`);
}

/** Separated by commas, or the option given again. */
export function listOf<Name extends string>(
  names: readonly Name[],
): (text: string, earlier?: Name[]) => Name[] {
  return (text, earlier = []) => [...new Set([...earlier, ...text.split(',').map(oneOf(names, 'any'))])];
}

/** Gathers the values of an option that can be given again. */
export function repeated<Value>(parse: Parser<Value>): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export function day(text: string): string {
  // Parsing alone would take 30 February for a day in March.
  const isDay = /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
  return isDay ? text : refuse('a date, such as 2026-03-31');
}

export function dueDays(text: string): DueDays {
  const [urgent, high, medium, low] = /^\d+(?:,\d+){3}$/.test(text.replace(/\s*,\s*/g, ','))
    ? text.split(',').map(Number)
    : [];
  return (
    dueDaysSchema.safeParse({ urgent, high, medium, low }).data ??
    refuse(`four numbers of days up to ${MOST_DUE_DAYS}, none less than the one before, such as 1,7,30,90`)
  );
}

/** A header name, a 1-based position, or false for "no such column". */
export function column(text: string): string | number | false {
  if (/^\d{1,4}$/.test(text)) return wholeNumber(1)(text);
  return text === 'none' ? false : text.trim() || refuse("a column's name or position, or none");
}
