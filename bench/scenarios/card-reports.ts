import assert from 'node:assert/strict';
import { writeCards } from '../inputs/cards.ts';
import { cardAudit, report } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import type { Measure } from '../support/measure.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';

/** Fewer than any row takes, and more than a report without its rows would have. */
const BYTES_PER_ROW = 20;

/** The two formats that list every row, against the audit that they describe. */
export const cardReports: Scenario = async (bench) => {
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000));
  await using service = await startService({ data: { cards: file.exposed } });
  async function wholeReport(format: 'csv' | 'json'): Promise<Measure> {
    const run = await report(bench, format);
    assert.ok(run.bytes > file.rows * BYTES_PER_ROW);
    return run;
  }
  const { audit, ...runs } = await bench.race({
    audit: () => cardAudit(bench, file, service),
    csv: () => wholeReport('csv'),
    json: () => wholeReport('json'),
  });

  return Object.entries(runs).flatMap(([format, run]) => {
    const work = `${count(file.rows)} cards: ${format} report`;
    const most = format === 'json' ? 0.6 : undefined;
    return [
      timesBaseline(seconds(work, run), seconds('their audit', audit), most),
      atMost(peakMemory(work, run), 300),
    ];
  });
};
