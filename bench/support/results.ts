export interface Figure {
  name: string;
  value: number;
  unit: 's' | 'ms' | 'MB' | 'requests';
}

/** A row of the table. One with no target is there for information. */
export interface Result {
  figure: Figure;
  baseline?: Figure;
  ratio?: string;
  target?: string;
  met?: boolean;
}

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function seconds(name: string, { seconds: value }: { seconds: number }): Figure {
  return { name, value, unit: 's' };
}

export function peakMemory(name: string, { megabytes }: { megabytes: number }): Figure {
  return { name: `${name}: peak memory`, value: megabytes, unit: 'MB' };
}

export function atMost(figure: Figure, limit: number): Result {
  return { figure, target: `at most ${count(limit)} ${figure.unit}`, met: figure.value <= limit };
}

export function timesBaseline(figure: Figure, baseline: Figure, most?: number): Result {
  const ratio = figure.value / baseline.value;
  const goal = most === undefined ? {} : { target: `at most ${most}x`, met: ratio <= most };
  return { figure, baseline, ratio: `${ratio.toFixed(2)}x`, ...goal };
}

export function fasterThan(figure: Figure, baseline: Figure, least?: number): Result {
  const ratio = baseline.value / figure.value;
  const goal = least === undefined ? {} : { target: `at least ${least}x faster`, met: ratio >= least };
  return { figure, baseline, ratio: `${ratio.toFixed(2)}x faster`, ...goal };
}
