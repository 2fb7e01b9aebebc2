import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { FINDING_TYPES } from '../../../../shared/findings.ts';
import type { Item } from '../../../../shared/items.ts';
import { STRENGTH_WORDS, WEAKNESS_WORDS, type Weakness } from '../../../../shared/passwords.ts';
import { SOURCE_NAMES } from '../../../../shared/source-use.ts';
import { isOwnRow, type TableRow } from '../../../../shared/table.ts';
import { isOutstanding } from '../../../../shared/tasks.ts';
import { isMatch, VERDICT_WORDS } from '../../../../shared/verdicts.ts';
import { VerdictBadge } from '../../../components/badge.tsx';
import { qualifier } from '../../../components/item-verdict.tsx';
import { Facts } from '../../../components/page.tsx';
import { DecisionBlock } from './decision-block.tsx';

function strengthWords(strength: number | null, weakness: Weakness | null): string {
  if (strength === null) return 'Unknown: the audit stopped before it was scored.';
  return `${STRENGTH_WORDS[strength]}${weakness ? `. ${WEAKNESS_WORDS[weakness]}` : ''}`;
}

/** All that is known of one password, address or card. */
export function ItemFacts({
  audit,
  row,
  item,
}: {
  audit: AuditSummary;
  row: TableRow;
  item: Item;
}): ReactNode {
  const { password, card, verdict } = item;
  const findings = item.findings.filter((finding) => finding !== 'weak');
  // A vault's address has a task of its own, apart from the entry's.
  const hasTask = isOutstanding(row.status) && row.items.includes(item);
  const isSecret = verdict !== 'skipped' && (item.kind === 'password' || row.items.length === 1);
  const canDecide =
    item.decision !== null || isMatch(verdict) || item.findings.length > 0 || (hasTask && isSecret);
  return (
    <div className="item-block">
      <p>
        <VerdictBadge verdict={verdict} hasTask={hasTask} />
      </p>
      <p>
        {VERDICT_WORDS[verdict].meaning} {qualifier(item, audit, row)?.full}
      </p>
      <Facts
        facts={{
          [item.foundAt ? 'Found by' : 'Answered by']: item.source && SOURCE_NAMES[item.source],
          Strength: password && strengthWords(password.strength, password.weakness),
          Brand: card?.brand,
          'Last 4': card?.last4,
          Expiry: card?.expiry,
          'Second ID': card?.reference,
          Owner: !row.entry && row.owners[0],
          ...Object.fromEntries(
            findings.map((finding) => [FINDING_TYPES[finding].name, FINDING_TYPES[finding].reason]),
          ),
        }}
      />
      {canDecide && isOwnRow(row) && (
        <DecisionBlock
          auditId={audit.id}
          on={{ items: [item.number] }}
          name={item.label}
          subject={row.subject}
          decision={item.decision}
        />
      )}
    </div>
  );
}
