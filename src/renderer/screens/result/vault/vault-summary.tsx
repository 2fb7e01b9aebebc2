import { Fragment, type ReactNode } from 'react';
import { kindTotal, type AuditSummary } from '../../../../shared/audits.ts';
import { formatCount } from '../../../../shared/format.ts';
import { PRIORITIES } from '../../../../shared/items.ts';
import { FINDING_WORDS, ITEM_KINDS } from '../../../../shared/verdicts.ts';
import { LinkButton } from '../../../components/button.tsx';
import { Outcome } from '../../../components/charts/outcome.tsx';
import { Panel } from '../../../components/page.tsx';
import { useQuery } from '../../../data/use-query.ts';
import { Figure } from '../figure.tsx';
import { findingsIn } from '../filters.tsx';
import { UncheckedNote } from '../unchecked-note.tsx';
import type { FixFilters } from './fix-toolbar.tsx';
import { PriorityBadge } from './priority-badge.tsx';

const KIND_NAMES = { password: 'Passwords', email: 'Addresses', card: 'Cards' };

interface Props {
  audit: AuditSummary;
  filters: FixFilters;
  onShow: (filters: FixFilters) => void;
}

export function VaultSummary({ audit: { id, totals, range }, filters, onShow }: Props): ReactNode {
  const priorities = useQuery('fixList', { id, limit: 1 }).data?.priorities;
  return (
    <div className="columns">
      <Panel title="Entries to fix">
        <div className="figures">
          {PRIORITIES.filter((priority) => priority !== 'none').map((priority) => (
            <Figure
              key={priority}
              count={priorities?.[priority]}
              pressed={filters.priority === priority}
              onPress={() => onShow(filters.priority === priority ? {} : { priority })}
            >
              <PriorityBadge priority={priority} bare />
            </Figure>
          ))}
        </div>
        <div className="finding-counts">
          {findingsIn(totals, ['password', 'card']).map((finding) => (
            <LinkButton key={finding} onPress={() => onShow({ finding })}>
              {FINDING_WORDS[finding].name}: {formatCount(totals.findings[finding])}
            </LinkButton>
          ))}
        </div>
      </Panel>
      <Panel title="Verdicts">
        <dl className="kind-bars">
          {ITEM_KINDS.filter((kind) => kindTotal(totals, kind) > 0).map((kind) => (
            <Fragment key={kind}>
              <dt>{KIND_NAMES[kind]}</dt>
              <dd>
                <Outcome
                  label={KIND_NAMES[kind]}
                  counts={totals.items[kind]}
                  range={kind === 'email' ? range : {}}
                />
              </dd>
            </Fragment>
          ))}
        </dl>
        <UncheckedNote totals={totals} />
      </Panel>
    </div>
  );
}
