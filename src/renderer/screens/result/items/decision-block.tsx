import { useState, type ReactNode } from 'react';
import { formatDay } from '../../../../shared/format.ts';
import type { Item } from '../../../../shared/items.ts';
import { LAPSE_WORDS, type DecisionInput } from '../../../../shared/marks.ts';
import { isMatch } from '../../../../shared/verdicts.ts';
import { useApp } from '../../../app/context.ts';
import { ProblemBanner } from '../../../components/banner.tsx';
import { Button } from '../../../components/button.tsx';
import { Facts } from '../../../components/page.tsx';
import { useCommand } from '../../../data/use-command.ts';
import { DecisionDialog } from './decision-dialog.tsx';
import { DecisionBadge } from './finding-badges.tsx';

export function DecisionBlock({ auditId, item }: { auditId: string; item: Item }): ReactNode {
  const { refresh } = useApp();
  const [editing, setEditing] = useState(false);
  const decide = useCommand('decide');
  const { decision } = item;
  if (!decision && !isMatch(item.verdict) && item.findings.length === 0) return null;

  async function record(input: DecisionInput | null): Promise<void> {
    if (!(await decide.run({ id: auditId, item: item.number, decision: input })).ok) return;
    setEditing(false);
    refresh();
  }

  function edit(open: boolean): void {
    decide.reset();
    setEditing(open);
  }

  return (
    <>
      {decision && (
        <div className="decision">
          <p>
            <DecisionBadge decision={decision} />
          </p>
          <Facts
            facts={{
              Reason: decision.reason,
              Owner: decision.owner,
              Until: decision.until && formatDay(decision.until),
              Recorded: `${formatDay(decision.decidedAt)} by ${decision.decidedBy}`,
            }}
          />
          {decision.lapsed && <small>This decision no longer holds: {LAPSE_WORDS[decision.lapsed]}.</small>}
        </div>
      )}
      {!editing && <ProblemBanner problem={decide.problem} />}
      <div className="row">
        <Button small onPress={() => edit(true)}>
          {decision ? 'Change the decision…' : 'Record a decision…'}
        </Button>
        {decision && (
          <Button small variant="quiet" onPress={() => void record(null)}>
            Withdraw
          </Button>
        )}
      </div>
      {editing && (
        <DecisionDialog
          item={item}
          pending={decide.pending}
          problem={decide.problem}
          onDecide={(input) => void record(input)}
          onClose={() => edit(false)}
        />
      )}
    </>
  );
}
