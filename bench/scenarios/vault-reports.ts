import { REPORT_FORMATS, type ReportFormat } from '../../src/shared/reports.ts';
import { offlineAudit, report } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import type { Measure } from '../support/measure.ts';
import { count, seconds, timesBaseline } from '../support/results.ts';

/** Each format of report against the offline audit that it describes. */
export const vaultReports: Scenario = async (bench) => {
  const entries = bench.size(5000);
  const reports = Object.fromEntries(
    REPORT_FORMATS.map((format) => [format, (): Promise<Measure> => report(bench, format)]),
  ) as Record<ReportFormat, () => Promise<Measure>>;
  const times = await bench.race({ audit: offlineAudit(bench, entries), ...reports });

  const baseline = seconds('its offline audit', times.audit);
  return REPORT_FORMATS.map((format) =>
    timesBaseline(seconds(`${count(entries)} entries: ${format} report`, times[format]), baseline, 3),
  );
};
