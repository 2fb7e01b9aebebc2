import type { ReactNode } from 'react';
import { sum, type Totals } from '../../../../shared/totals.ts';
import { exposureTitle, type AuditExposure } from '../../../../shared/exposures.ts';
import { counted, formatCount } from '../../../../shared/format.ts';
import { ProblemBanner } from '../../../components/banner.tsx';
import { BarList } from '../../../components/charts/bar-list.tsx';
import { Panel } from '../../../components/page.tsx';
import type { Query } from '../../../data/use-query.ts';

const MOST_BARS = 5;

/** The brands with most matches, and the rest as one. */
function topBrands(brands: Totals['brands']): Totals['brands'] {
  const ordered = brands.toSorted(
    (first, second) => second.matched - first.matched || second.cards - first.cards,
  );
  if (ordered.length <= MOST_BARS) return ordered;
  const rest = ordered.slice(MOST_BARS - 1);
  const total = (key: 'cards' | 'matched'): number => sum(rest.map((brand) => brand[key]));
  return [
    ...ordered.slice(0, MOST_BARS - 1),
    { brand: `${rest.length} others`, cards: total('cards'), matched: total('matched') },
  ];
}

export function CardCharts({
  totals,
  exposures,
}: {
  totals: Totals;
  exposures: Query<AuditExposure[]>;
}): ReactNode {
  const ordered = exposures.data?.toSorted((first, second) => second.items - first.items) ?? [];
  return (
    <div className="columns">
      <Panel title="By brand" aside={<small>Exposed or possible, of all cards</small>}>
        {totals.brands.length === 0 && (
          <p className="muted">No row had a number whose brand could be told.</p>
        )}
        <BarList
          bars={topBrands(totals.brands).map(({ brand, cards, matched }) => ({
            key: brand,
            label: brand || 'Unknown',
            total: cards,
            matched,
            text: `${formatCount(matched)} of ${formatCount(cards)}`,
          }))}
        />
      </Panel>
      <Panel
        title="By exposure"
        aside={
          ordered.length > MOST_BARS && (
            <small>
              The largest {MOST_BARS} of {formatCount(ordered.length)}
            </small>
          )
        }
      >
        <ProblemBanner problem={exposures.problem} />
        {exposures.data?.length === 0 && <p className="muted">No card has been matched to an exposure.</p>}
        <BarList
          bars={ordered.slice(0, MOST_BARS).map((exposure) => ({
            key: exposure.id,
            label: exposureTitle(exposure),
            total: exposure.items,
            matched: exposure.items,
            text: counted(exposure.items, 'card'),
          }))}
        />
      </Panel>
    </div>
  );
}
