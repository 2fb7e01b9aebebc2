import { FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, formatAge, formatCount } from '../../../shared/format.ts';
import { KIND_FACTS } from '../../../shared/kinds.ts';
import { sum } from '../../../shared/totals.ts';
import { describeExposed, type SeriesOverview } from '../../../shared/overview.ts';
import { useApp } from '../../app/context.ts';
import { notify } from '../../app/toasts.tsx';
import { DemoBadge, IncompleteBadge } from '../../components/audit-labels.tsx';
import { Badge } from '../../components/badge.tsx';
import { LinkButton } from '../../components/button.tsx';
import { CheckAgainButton } from '../../components/check-again.tsx';
import { OptionalSelect } from '../../components/fields.tsx';
import type { Column } from '../../components/table/columns.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';
import { call } from '../../data/bridge.ts';
import { refreshQueries } from '../../data/use-query.ts';

const INTERVALS: Record<number, string> = { 1: 'Daily', 7: 'Weekly', 30: 'Monthly', 91: 'Quarterly' };
const BAR = { width: 5, gap: 2, height: 22 };

function Count({ count, tone }: { count: number; tone: string }): ReactNode {
  return count > 0 ? (
    <strong className={`ink tone-${tone}`}>{formatCount(count)}</strong>
  ) : (
    <span className="muted">0</span>
  );
}

export function SeriesTable({ series }: { series: SeriesOverview[] }): ReactNode {
  const { navigate } = useApp();
  const ifAny = (
    has: (row: SeriesOverview) => number | boolean,
    column: Column<SeriesOverview>,
  ): Column<SeriesOverview>[] => (series.some(has) ? [column] : []);
  return (
    <PlainTable
      label="Series"
      rows={series.toSorted((first, second) => Number(first.demo) - Number(second.demo))}
      rowKey={({ latest }) => latest}
      columns={[
        {
          name: 'Series',
          cell: (row) => (
            <>
              <div className="row">
                <LinkButton onPress={() => navigate({ screen: 'audit', id: row.lastTried })}>
                  {row.name}
                </LinkButton>
                {row.demo && <DemoBadge />}
                {row.incomplete && <IncompleteBadge />}
                {row.holdsCardData && (
                  <Badge tone="danger" icon={FileWarning}>
                    Card data to erase
                  </Badge>
                )}
              </div>
              <small>
                {KIND_FACTS[row.kind].name}
                {describeExposed(row.exposed) && ` · ${describeExposed(row.exposed)} exposed`}
              </small>
            </>
          ),
        },
        ...ifAny(({ open }) => sum(Object.values(open)), {
          name: 'Open tasks',
          width: 180,
          cell: (row) => <OpenTasks series={row} />,
        }),
        ...ifAny(({ notChecked }) => notChecked, {
          name: 'Not checked',
          width: 96,
          className: 'right',
          cell: ({ notChecked }) => <Count count={notChecked} tone="warning" />,
        }),
        ...ifAny((row) => row.new, {
          name: 'New',
          width: 84,
          className: 'right',
          cell: (row) =>
            row.new > 0 ? (
              <LinkButton onPress={() => navigate({ screen: 'audit', id: row.latest, since: row.seen })}>
                {formatCount(row.newMatches)}
                {row.new > row.newMatches && <small> +{formatCount(row.new - row.newMatches)} other</small>}
              </LinkButton>
            ) : (
              <span className="muted">0</span>
            ),
        }),
        ...ifAny(({ trend }) => trend.length > 1, {
          name: 'Trend',
          width: 80,
          className: 'wide-only',
          cell: ({ trend }) => trend.length > 1 && <Trend points={trend} />,
        }),
        { name: 'Age', width: 150, className: 'roomy-only', cell: (row) => <Age series={row} /> },
        { name: 'Repeat', width: 128, className: 'roomy-only', cell: (row) => <Interval series={row} /> },
        ...ifAny(({ demo }) => !demo, {
          name: 'After a fix',
          width: 148,
          className: 'roomy-only',
          cell: (row) => <CheckAgainButton small seriesId={row.latest} />,
        }),
      ]}
    />
  );
}

function OpenTasks({ series: { open, overdue } }: { series: SeriesOverview }): ReactNode {
  const pressing = [
    open.urgent > 0
      ? `${formatCount(open.urgent)} to fix now`
      : open.high > 0 && `${formatCount(open.high)} this week`,
    overdue > 0 && `${formatCount(overdue)} overdue`,
  ];
  return (
    <div className="cell-lines">
      <Count count={sum(Object.values(open))} tone={open.urgent > 0 ? 'danger' : 'neutral'} />
      <small>{pressing.filter(Boolean).join(' · ')}</small>
    </div>
  );
}

/** Matches in each audit. An incomplete one may have had more, so it takes the colour of "not checked". */
function Trend({ points }: { points: SeriesOverview['trend'] }): ReactNode {
  const most = Math.max(1, ...points.map(({ matched }) => matched));
  const words = points
    .map(({ matched, complete }) => `${formatCount(matched)}${complete ? '' : ' (incomplete)'}`)
    .join(', ');
  return (
    <svg className="small-trend" role="img" aria-label={`Matches, oldest first: ${words}`}>
      <title>Matches, oldest first: {words}</title>
      {points.map(({ matched, complete }, index) => {
        const height = Math.max(2, (matched / most) * BAR.height);
        const tone = !complete
          ? 'warning'
          : matched > 0 && index === points.length - 1
            ? 'danger'
            : 'neutral';
        return (
          <rect
            key={index}
            className={`tone-${tone}`}
            x={index * (BAR.width + BAR.gap)}
            y={BAR.height - height}
            width={BAR.width}
            height={height}
            rx={1}
            fill="var(--fill)"
          />
        );
      })}
    </svg>
  );
}

function Age({ series: { readAt, checkedAt, due } }: { series: SeriesOverview }): ReactNode {
  const [read, checked] = [formatAge(readAt), checkedAt && formatAge(checkedAt)];
  return (
    <div className="cell-lines">
      {checked && <small>Checked {checked}</small>}
      {read !== checked && <small>File read {read}</small>}
      {due && <Badge tone="warning">{due === 'file' ? 'Due for a new file' : 'Re-check due'}</Badge>}
    </div>
  );
}

function Interval({ series: { kind, name, intervalDays, kept } }: { series: SeriesOverview }): ReactNode {
  const choices = new Set([...Object.keys(INTERVALS).map(Number), ...(intervalDays ? [intervalDays] : [])]);
  async function choose(days: string | undefined): Promise<void> {
    const saved = await call('setInterval', { kind, name, days: days ? Number(days) : null });
    void refreshQueries();
    if (!saved.ok) notify({ problem: saved.problem });
    else if (days) {
      notify({
        text: kept
          ? `“${name}” will be re-checked when it is due and the app is open.`
          : `“${name}” keeps no look-ups, so it will show as due for a new file.`,
      });
    }
  }
  return (
    <OptionalSelect
      compact
      label={`Repeat ${name}`}
      none="Never"
      value={intervalDays?.toString()}
      options={[...choices].map((days) => [String(days), INTERVALS[days] ?? counted(days, 'day')])}
      onChange={(days) => void choose(days)}
    />
  );
}
