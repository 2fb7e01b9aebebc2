import type { ReactNode } from 'react';
import { SUGGESTION_WORDS, type SuggestionCode } from '../../../../shared/suggestions.ts';
import { useApp } from '../../../app/context.ts';
import { ProblemBanner } from '../../../components/banner.tsx';
import { Button } from '../../../components/button.tsx';
import { ListCredit } from '../../../components/site-lists.tsx';
import { PaneSection } from '../../../components/table/detail-pane.tsx';
import { useCommand } from '../../../data/use-command.ts';
import { refreshQueries, useQuery } from '../../../data/use-query.ts';

export function Suggestions({ auditId: id, row }: { auditId: string; row: number }): ReactNode {
  const detail = useQuery('entry', { id, row }).data;
  const isSample = useApp().audits.data?.find((audit) => audit.id === id)?.sample;
  const mark = useCommand('setMarks');
  const open = detail?.suggestions.filter(({ isDismissed }) => !isDismissed) ?? [];
  const canRestore = detail?.ownMarks.dismissed !== undefined;
  if (open.length === 0 && !canRestore) return null;
  const dismiss = (dismissed: SuggestionCode[]): void =>
    void mark.run({ id, target: { row }, marks: { dismissed } }).then(refreshQueries);

  return (
    <PaneSection
      title="Suggestions"
      aside={
        canRestore && (
          <Button small variant="quiet" onPress={() => dismiss([])}>
            Bring back dismissed
          </Button>
        )
      }
    >
      <ul className="divided">
        {open.map(({ code }) => (
          <li key={code} className="stack tight">
            <div className="row">
              <p className="grow">{SUGGESTION_WORDS[code].text}</p>
              <Button
                small
                aria-label={`Dismiss the suggestion: ${SUGGESTION_WORDS[code].name}`}
                onPress={() => dismiss([code])}
              >
                Dismiss
              </Button>
            </div>
            {!isSample && <ListCredit id={SUGGESTION_WORDS[code].list} />}
          </li>
        ))}
      </ul>
      <ProblemBanner problem={mark.problem} />
    </PaneSection>
  );
}
