import { renameSync } from 'node:fs';
import type { Bench, Scenario } from '../support/bench.ts';
import { count, type Figure, timesBaseline } from '../support/results.ts';
import { offlineAudit } from '../support/workloads.ts';

type Timed = () => Promise<{ seconds: number }>;

/** A process's first ranking is the one that users wait for. Its last shows the compiled code alone. */
async function rankingOf(bench: Bench, entries: number): Promise<{ first: Timed; last: Timed }> {
  await offlineAudit(bench, entries)();
  const folder = bench.path(`data-${entries}`);
  renameSync(bench.app.dataFolder, folder);
  const round =
    (index: number): Timed =>
    async () => {
      const { stdout } = await bench.script('support/ranking-process.ts', [folder, String(entries)]);
      return { seconds: (JSON.parse(stdout) as number[]).at(index) ?? Number.NaN };
    };
  return { first: round(0), last: round(-1) };
}

/** Only these two steps are timed, since start-up and scoring would hide how they grow. */
export const ranking: Scenario = async (bench) => {
  const [many, few] = [bench.size(50_000), bench.size(5000)];
  const [large, small] = [await rankingOf(bench, many), await rankingOf(bench, few)];
  const first = await bench.race({ large: large.first, small: small.first });
  const last = await bench.race({ large: large.last, small: small.last });

  const time = (name: string, { seconds }: { seconds: number }): Figure => ({
    name,
    value: seconds * 1000,
    unit: 'ms',
  });
  const [work, baseline] = [`${count(many)} entries: ranking and similarity`, `${count(few)} entries`];
  return [
    timesBaseline(time(work, first.large), time(baseline, first.small), 11),
    timesBaseline(time(`${work}, warmed up`, last.large), time(baseline, last.small)),
  ];
};
