import assert from 'node:assert/strict';
import { auditMillionCards, report } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import type { Measure } from '../support/measure.ts';
import { atMost, count, peakMemory, seconds } from '../support/results.ts';

/** Fewer than any row takes, and more than a report without its rows would have. */
const BYTES_PER_ROW = 20;

/** The two formats that list every row. */
export const cardReports: Scenario = async (bench) => {
  const rows = await auditMillionCards(bench);
  async function wholeReport(format: 'csv' | 'json'): Promise<Measure> {
    const run = await report(bench, format);
    assert.ok(run.bytes > rows * BYTES_PER_ROW);
    return run;
  }
  const runs = await bench.race({ csv: () => wholeReport('csv'), json: () => wholeReport('json') });

  return Object.entries(runs).flatMap(([format, run]) => {
    const work = `${count(rows)} cards: ${format} report`;
    return [{ figure: seconds(work, run) }, atMost(peakMemory(work, run), 300)];
  });
};
