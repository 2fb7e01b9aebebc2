import { ITEM_KIND_WORDS } from '../../../shared/audits.ts';
import { FINDING_TYPES } from '../../../shared/findings.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import { isOpenStatus, PRIORITIES, PRIORITY_WORDS } from '../../../shared/tasks.ts';
import { VERDICT_WORDS, VERDICTS, type ItemKind } from '../../../shared/verdicts.ts';
import { matchTotal, sum } from '../../../shared/totals.ts';
import { REPORT_KINDS } from '../kinds.ts';
import type { Report } from '../model/report.ts';
import type { ReportBlock, Chart, Tone } from './blocks.ts';
import { bounded, when } from './cells.ts';
import { PRIORITY_TONES } from './tasks.ts';

const MOST_BARS = 5;

/** The verdicts across the page, where there is more than one kind of item, and a pair below. */
export function summaryCharts(report: Report): ReportBlock[] {
  const own = { findings, brands, domains }[REPORT_KINDS[report.audit.kind].chart];
  return [when(report.view.kinds.length > 1, verdicts(report)), [priorities(report), own(report)]]
    .map((charts) => charts.filter(({ bars }) => bars.length > 0))
    .flatMap((charts) => when<ReportBlock>(charts.length > 0, { type: 'charts', charts }));
}

/** The first parts of a whole, leaving room for a bar of the others. */
function firstOf<Part>(parts: Part[]): Part[] {
  return parts.length > MOST_BARS ? parts.slice(0, MOST_BARS - 1) : parts;
}

/** A chart of the matches in each part. A last bar has the rest, so that the bars add up to the audit's totals. */
function matchesBy(
  title: string,
  parts: [label: string, matched: number, total: number][],
  kind: ItemKind,
  { counts, view }: Report,
): Chart {
  const shown = firstOf(parts);
  const matched = matchTotal(counts.items[kind]) - sum(shown.map((part) => part[1]));
  const total = view.byKind[kind] - sum(shown.map((part) => part[2]));
  return {
    title,
    bars: [
      ...shown.map((part) => share(...part)),
      ...when(shown.length > 0 && total > 0, share('Others', matched, total)),
    ],
  };
}

function bar(label: string, value: number, tone: Tone): Chart['bars'][number] {
  return { label: bounded(label), note: formatCount(value), parts: [{ name: 'Count', value, tone }] };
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

function priorities({ tableRows }: Report): Chart {
  const open = tableRows.filter(({ status }) => isOpenStatus(status));
  const overdue = open.filter((row) => row.overdue).length;
  const ranked = Map.groupBy(open, ({ priority }) => priority);
  return {
    title: `${counted(open.length, 'task is', 'tasks are')} open${overdue > 0 ? `, ${formatCount(overdue)} of them overdue` : ''}`,
    bars: PRIORITIES.filter((priority) => ranked.has(priority)).map((priority) =>
      bar(PRIORITY_WORDS[priority], ranked.get(priority)?.length ?? 0, PRIORITY_TONES[priority]),
    ),
  };
}

function findings({ view }: Report): Chart {
  const found = view.findings
    .map((tally) => ({ ...tally, serious: FINDING_TYPES[tally.finding].serious ?? false }))
    .sort((first, second) => Number(second.serious) - Number(first.serious) || second.count - first.count);
  const shown = firstOf(found);
  const rest = sum(found.slice(shown.length).map(({ count }) => count));
  return {
    title: `${counted(sum(found.map(({ count }) => count)), 'finding')} beside the verdicts`,
    bars: [
      ...shown.map(({ name, count, serious }) => bar(name, count, serious ? 'exposed' : 'accent')),
      ...when(rest > 0, bar('Others', rest, 'accent')),
    ],
  };
}

function brands(report: Report): Chart {
  const { brands: all } = report.counts;
  return matchesBy(
    'Matches by brand',
    (all.length > 1 ? all : []).map(({ brand, matched, cards }) => [brand, matched, cards]),
    'card',
    report,
  );
}

function domains(report: Report): Chart {
  return matchesBy(
    'Exposed by domain',
    report.coverage.domains.map(({ domain, exposed, addresses }) => [domain, exposed, addresses]),
    'email',
    report,
  );
}
