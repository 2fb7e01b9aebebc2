import {
  CircleAlert,
  CircleCheck,
  CircleMinus,
  CirclePlus,
  CircleQuestionMark,
  Download,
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
import { Button } from '../../../components/button.tsx';
import { NoMatches } from '../../../components/no-matches.tsx';
import { Facts } from '../../../components/page.tsx';
import { Empty } from '../../../components/states.tsx';
import { Lines } from '../../../components/table/columns.tsx';
import { DataTable } from '../../../components/table/data-table.tsx';
import { PaneSection } from '../../../components/table/detail-pane.tsx';
import { useAnnounceSaved } from '../../../components/use-files.ts';
import { useCommand } from '../../../data/use-command.ts';
import { usePages } from '../../../data/use-pages.ts';
import { Figure } from '../figure.tsx';
import './changes.css';

const LOOKS: Record<ChangeKind, { tone: Tone; icon: LucideIcon }> = {
  new: { tone: 'danger', icon: CirclePlus },
  open: { tone: 'dictionary', icon: CircleAlert },
  unknown: { tone: 'warning', icon: CircleQuestionMark },
  fixed: { tone: 'good', icon: CircleCheck },
  gone: { tone: 'neutral', icon: CircleMinus },
};

function ChangeBadge({ change, bare }: { change: ChangeKind; bare?: boolean }): ReactNode {
  return (
    <Badge {...LOOKS[change]} bare={bare}>
      {CHANGE_WORDS[change]}
    </Badge>
  );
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
  const list = { oldId: old.id, newId: audit.id, ...only };
  const save = useCommand('saveChanges');
  const announce = useAnnounceSaved();
  const source = usePages('compare', list);
  const { page } = source;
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
      {CHANGE_GROUPS.filter(
        (group) => group === 'matches' || Object.values(page?.countsByGroup[group] ?? {}).some(Boolean),
      ).map((group) => (
        <div
          key={group}
          role="group"
          aria-label={CHANGE_GROUP_WORDS[group]}
          className={`change-group ${group}`}
        >
          <span className="field-label">{CHANGE_GROUP_WORDS[group]}</span>
          {group === 'matches' && (
            <Button
              small
              icon={Download}
              isPending={save.pending}
              onPress={() => void save.run(list).then(announce)}
            >
              Export this list…
            </Button>
          )}
          <div className="figures wide">
            {CHANGE_KINDS.map((change) => {
              const pressed = only?.group === group && only.change === change;
              return (
                <Figure
                  key={change}
                  count={page?.countsByGroup[group][change]}
                  pressed={pressed}
                  onPress={() => setOnly(pressed ? undefined : { group, change })}
                >
                  <ChangeBadge change={change} bare />
                </Figure>
              );
            })}
          </div>
        </div>
      ))}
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
