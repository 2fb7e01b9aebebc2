import {
  CircleAlert,
  CircleCheck,
  CircleMinus,
  CirclePlus,
  CircleQuestionMark,
  Equal,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../../../shared/audits.ts';
import {
  CHANGE_GROUP_WORDS,
  CHANGE_GROUPS,
  CHANGE_KINDS,
  CHANGE_WORDS,
  type Change,
  type ChangeGroup,
  type ChangeKind,
} from '../../../../shared/changes.ts';
import { describeRange, explainRange } from '../../../../shared/exposures.ts';
import { formatCount } from '../../../../shared/format.ts';
import { Badge, VerdictBadge, type Tone } from '../../../components/badge.tsx';
import { Banner } from '../../../components/banner.tsx';
import { OptionalSelect } from '../../../components/fields.tsx';
import { NoMatches } from '../../../components/no-matches.tsx';
import { Facts } from '../../../components/page.tsx';
import { SaveButton } from '../../../components/save-button.tsx';
import { Empty } from '../../../components/states.tsx';
import { Lines } from '../../../components/table/columns.tsx';
import { DataTable } from '../../../components/table/data-table.tsx';
import { PaneSection } from '../../../components/table/detail-pane.tsx';
import { call } from '../../../data/bridge.ts';
import { usePages } from '../../../data/use-pages.ts';

const LOOKS: Record<ChangeKind, { tone: Tone; icon: LucideIcon }> = {
  new: { tone: 'danger', icon: CirclePlus },
  open: { tone: 'dictionary', icon: CircleAlert },
  unknown: { tone: 'warning', icon: CircleQuestionMark },
  fixed: { tone: 'good', icon: CircleCheck },
  gone: { tone: 'neutral', icon: CircleMinus },
};

function ChangeBadge({ change }: { change: ChangeKind }): ReactNode {
  return <Badge {...LOOKS[change]}>{CHANGE_WORDS[change]}</Badge>;
}

function side(row: Change, when: 'before' | 'after', { range }: AuditSummary): ReactNode {
  const verdict = row[when]?.verdict;
  if (!verdict) return <span className="muted">Absent</span>;
  const dates = row.kind === 'email' && verdict === 'not-found' && describeRange(range);
  return (
    <>
      <VerdictBadge verdict={verdict} bare />
      {dates && (
        <small className="truncate" title={explainRange(range)}>
          {dates}
        </small>
      )}
    </>
  );
}

function place({ kind, after, before }: Change): string {
  return `Row ${formatCount((after ?? before)?.row ?? 0)}, ${ITEM_KIND_WORDS[kind].one}`;
}

export function Comparison({ old, audit }: { old: AuditSummary; audit: AuditSummary }): ReactNode {
  const [only, setOnly] = useState<{ group: ChangeGroup; change: ChangeKind }>();
  const list = { oldId: old.id, newId: audit.id, group: only?.group, change: only?.change };
  const source = usePages('compare', list);
  const { page } = source;
  const filters = CHANGE_GROUPS.flatMap((group) =>
    CHANGE_KINDS.map((change) => ({ group, change, count: page?.countsByGroup[group][change] ?? 0 })),
  ).filter(({ count }) => count > 0);
  return (
    <>
      {page?.demo && !audit.demo && (
        <Banner tone="info">The earlier audit is a demo, so this comparison is one too.</Banner>
      )}
      {page?.caveats.map((caveat) => (
        <Banner key={caveat} tone="warning">
          {caveat}
        </Banner>
      ))}
      <div className="row spread">
        <OptionalSelect
          compact
          label="Change"
          none="Every difference"
          value={only && `${only.group} ${only.change}`}
          options={filters.map(({ group, change, count }) => [
            `${group} ${change}`,
            `${CHANGE_GROUP_WORDS[group]}: ${formatCount(count)} ${CHANGE_WORDS[change].toLowerCase()}`,
          ])}
          onChange={(chosen) => setOnly(filters.find(({ group, change }) => `${group} ${change}` === chosen))}
        />
        <SaveButton run={() => call('saveChanges', list)}>Export this list…</SaveButton>
      </div>
      <DataTable
        label="Changes"
        source={source}
        empty={
          only ? (
            <NoMatches onClear={() => setOnly(undefined)} />
          ) : (
            <Empty icon={Equal} title="Nothing to compare">
              Neither audit has a match, a finding or an item that was not checked.
            </Empty>
          )
        }
        columns={[
          { name: 'Item', cell: (row) => <Lines first={row.label} second={place(row)} strong /> },
          { name: 'Change', width: 170, cell: (row) => <ChangeBadge change={row.change} /> },
          { name: 'Before', width: 136, className: 'roomy-only', cell: (row) => side(row, 'before', old) },
          { name: 'Now', width: 136, className: 'roomy-only', cell: (row) => side(row, 'after', audit) },
          {
            name: 'Why',
            className: 'wide-only',
            cell: (row) => (
              <small className="two-lines" title={row.why}>
                {row.why}
              </small>
            ),
          },
        ]}
        detail={{
          key: (row) => `${row.before?.number} ${row.after?.number}`,
          show: (row) => ({
            title: row.label,
            subtitle: place(row),
            content: (
              <PaneSection>
                <Facts
                  facts={{
                    Change: <ChangeBadge change={row.change} />,
                    Why: row.why,
                    Before: side(row, 'before', old),
                    Now: side(row, 'after', audit),
                  }}
                />
              </PaneSection>
            ),
          }),
        }}
      />
    </>
  );
}
