import type { Engine } from '../../core/engine-api.ts';
import type { AuditSummary } from '../../shared/audits.ts';
import { counted } from '../../shared/format.ts';
import { takes } from '../../shared/kinds.ts';
import type { Recheck } from '../../shared/overview.ts';
import {
  breachList,
  creditOf,
  describeCopy,
  hasCopy,
  noticeOn,
  SITE_LIST_WORDS,
  type SiteLists,
} from '../../shared/site-lists.ts';
import { describeSuggestions, listsBehind, SUGGESTION_WORDS } from '../../shared/suggestions.ts';
import { bullets, paragraph, section, step, stepToRest, type Lines } from '../terminal/layout.ts';

export function* siteListLines({ refreshes, lists }: SiteLists): Generator<string> {
  for (const list of lists) {
    const { name, credit } = SITE_LIST_WORDS[list.id];
    const size = hasCopy(list) ? `: ${counted(list.entries, 'entry', 'entries')}` : '';
    yield* paragraph(name, { style: 'bold' });
    if (list.problem)
      yield* paragraph(`NOT UPDATED. ${list.problem}${hasCopy(list) ? ' The last good copy is kept.' : ''}`, {
        lead: '  ',
        style: 'yellow',
      });
    yield* paragraph(`${describeCopy(list)}${size}.`, { lead: '  ' });
    yield* paragraph(credit, { lead: '  ', style: 'dim' });
  }
  yield '';
  yield* paragraph(
    refreshes
      ? 'An audit that is not offline fetches a list again once it is over a week old.'
      : 'Audits do not fetch them.',
  );
  yield* section(
    'Next',
    hasCopy(breachList(lists))
      ? step('Check the vaults that you have audited for breached sites:', 'recheck --all')
      : step('Fetch the lists:', 'sites update'),
  );
}

export function suggestionLines({ queries }: Engine, { id, sample }: AuditSummary, top: number): Lines {
  const suggestions = queries.suggestions({ id });
  if (suggestions.length === 0) return [];
  const rows = [...Map.groupBy(suggestions, ({ row }) => row)];
  const named = rows.slice(0, top).map(([row, own]) => {
    const names = own.map(({ code }) => SUGGESTION_WORDS[code].name.toLowerCase());
    return `${own[0]?.label} (row ${row}): ${names.join(', ')}`;
  });
  return section('Suggestions', [
    ...paragraph(describeSuggestions(suggestions), { lead: '  ' }),
    ...bullets(named),
    ...stepToRest(rows.length, top, `show ${id}`),
    ...listsBehind(suggestions, sample ? [] : queries.siteLists({}).lists).flatMap((list) =>
      paragraph(creditOf(list), { lead: '  ', style: 'dim' }),
    ),
  ]);
}

/** A stale list is no failure on a machine that fetches none, but a round's silence must not pass for good news. */
export function staleListNotes({ queries }: Engine, rechecks: Recheck[]): string[] {
  const list = breachList(queries.siteLists({}).lists);
  const wasUsed = rechecks.some(({ kind, cause }) => takes(kind, 'site-lists') && !cause);
  return list?.state === 'stale' && wasUsed ? [noticeOn([list]).text] : [];
}
