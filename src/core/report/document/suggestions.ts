import { creditOf } from '../../../shared/site-lists.ts';
import {
  describeSuggestions,
  listsBehind,
  SUGGESTION_CODES,
  SUGGESTION_WORDS,
} from '../../../shared/suggestions.ts';
import type { Report } from '../model/report.ts';
import type { Cell, Limits, Section } from './blocks.ts';
import { note, paragraph, remainder, strong, table, when } from './cells.ts';

export function suggestionsSection({ suggestions, siteLists }: Report, { others }: Limits): Section {
  const entries = [...Map.groupBy(suggestions, ({ row }) => row)];
  const rows = entries
    .slice(0, others)
    .map(([row, own]): Cell[] => [
      row,
      [strong(own[0]?.label ?? '')],
      ...SUGGESTION_CODES.map((code) =>
        own.some((one) => one.code === code) ? 'Offered; none saved here' : '',
      ),
    ]);
  const columns = Object.fromEntries(SUGGESTION_CODES.map((code) => [SUGGESTION_WORDS[code].name, 26]));
  return {
    title: 'Suggestions',
    blocks: when(
      rows.length > 0,
      paragraph(`${describeSuggestions(suggestions)} They bear on no count or control.`),
      table({ Row: 8, Entry: 40, ...columns }, rows),
      ...remainder(rows.length, entries.length, 'The JSON report'),
      ...listsBehind(suggestions, siteLists).map((list) => note(creditOf(list))),
    ),
  };
}
