import { ITEM_KIND_WORDS } from '../../../shared/audits.ts';
import { formatCount } from '../../../shared/format.ts';
import { CONTROL_RESULT_WORDS, FRAMEWORKS } from '../../../shared/reports.ts';
import { VERDICT_WORDS, VERDICTS } from '../../../shared/verdicts.ts';
import type { Report } from '../model/report.ts';
import { exposureNames } from '../model/words.ts';
import type { Block, Chart, Tone } from './blocks.ts';
import { bounded } from './cells.ts';
import { RESULT_TONES, RESULTS } from './controls.ts';

const MOST_BARS = 5;
const MOST_FINDINGS = 7;

/** The verdicts across the page, and the others in pairs. */
export function summaryCharts(report: Report): Block[] {
  const others = {
    vault: [findings, controls],
    cards: [brands, exposures, findings, controls],
    emails: [exposures, domains],
  }[report.audit.kind]
    .map((chart) => chart(report))
    .filter(({ bars }) => bars.length > 0);
  return [[verdicts(report)], others.slice(0, 2), others.slice(2)]
    .filter(([first]) => first?.bars.length)
    .map((charts) => ({ type: 'charts', charts }));
}

function topOf(title: string, bars: Chart['bars'], most = MOST_BARS): Chart {
  return {
    title: bars.length > most ? `${title} (top ${most} of ${formatCount(bars.length)})` : title,
    bars: bars.slice(0, most),
  };
}

function bar(label: string, value: number, tone: Tone): Chart['bars'][number] {
  return { label: bounded(label), note: formatCount(value), parts: [{ name: 'Items', value, tone }] };
}

function share(label: string, matched: number, total: number): Chart['bars'][number] {
  return {
    label: bounded(label),
    note: `${formatCount(matched)} of ${formatCount(total)}`,
    parts: [
      { name: 'Matched', value: matched, tone: 'exposed' },
      { name: 'Others', value: total - matched, tone: 'skipped' },
    ],
  };
}

function verdicts({ counts, view }: Report): Chart {
  return {
    title: 'Verdicts',
    shares: true,
    legend: true,
    bars: view.kinds.map((kind) => ({
      label: ITEM_KIND_WORDS[kind].title,
      note: formatCount(view.byKind[kind]),
      parts: VERDICTS.map((tone) => ({
        name: VERDICT_WORDS[tone].name,
        value: counts.items[kind][tone],
        tone,
      })),
    })),
  };
}

function findings({ view }: Report): Chart {
  const bars = view.findings
    .toSorted((first, second) => second.count - first.count)
    .map(({ name, count }) => bar(name, count, 'accent'));
  return topOf('Other findings', bars, MOST_FINDINGS);
}

function controls(report: Report): Chart {
  return {
    title: 'Controls with exceptions',
    shares: true,
    legend: true,
    bars: [...Map.groupBy(report.controls, ({ framework }) => framework)].map(([framework, results]) => {
      const count = (wanted: string): number => results.filter(({ result }) => result === wanted).length;
      return {
        label: FRAMEWORKS[framework],
        note: `${count('exceptions')} of ${results.length}`,
        parts: RESULTS.map((result) => ({
          name: CONTROL_RESULT_WORDS[result],
          value: count(result),
          tone: RESULT_TONES[result],
        })),
      };
    }),
  };
}

function brands({ counts }: Report): Chart {
  return topOf(
    'Matches by brand',
    counts.brands.map(({ brand, matched, cards }) => share(brand, matched, cards)),
  );
}

function exposures(report: Report): Chart {
  const named = exposureNames(report.exposures);
  return topOf(
    'Matches by exposure',
    report.exposures.map(({ id, items }) => bar(named(id).title, items, 'exposed')),
  );
}

function domains({ coverage }: Report): Chart {
  return topOf(
    'Exposed by domain',
    coverage.domains.map(({ domain, exposed, addresses }) => share(domain, exposed, addresses)),
  );
}
