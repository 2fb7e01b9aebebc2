import { expect, test } from 'vitest';
import { DATABASE_KEY } from '../core/testing/database.ts';
import { harness } from '../core/testing/harness.ts';
import { addSamples, removeSamples } from './sample-history.ts';

test('the samples have fixes and news, do not pile up, and go without touching a real audit', async () => {
  await using rig = await harness();
  await using demo = await harness({ sandbox: { marked: true } });
  const { queries, results } = rig.engine;
  const began = new Date().toISOString();
  await addSamples(rig.folder, DATABASE_KEY, demo.access);

  const audits = queries.listAudits({});
  expect(audits.map(({ demo: isDemo, status }) => [isDemo, status])).toEqual(
    Array(9).fill([true, 'complete']),
  );
  const { series, sharedPasswords } = queries.overview({});
  expect(series.map(({ name, trend, new: news }) => [name, trend.length, news > 0])).toEqual([
    ['Cards on file (sample)', 2, true],
    ['Head office vault (sample)', 3, true],
    ['Shop tills (sample)', 2, false],
    ['Staff addresses (sample)', 2, true],
  ]);
  expect(sharedPasswords).toHaveLength(1);
  const { latest, seen } = series[1]!;
  expect(results.changes(seen, latest).counts.fixed).toBe(4);
  const { next } = queries.overview({});
  expect(next[0]).toMatchObject({ action: 'person', person: 'priya.raman@larkfield.example' });
  expect(series[0]!.open.urgent).toBeGreaterThan(0);
  const tasks = queries.tasks({ status: 'all' });
  expect(tasks.flatMap(({ reasons }) => reasons)).toEqual(
    expect.arrayContaining(['malware', 'site-breached']),
  );
  expect(tasks.find(({ label }) => label.startsWith('Labelark'))!.history.map(({ event }) => event)).toEqual([
    'opened',
    'done',
    'fixed',
  ]);
  expect(tasks.filter(({ status }) => status === 'unchanged').map(({ label }) => label)).toEqual([
    'Roastersforum',
  ]);
  expect(new Set(queries.suggestions({ id: latest }).map(({ code }) => code))).toEqual(
    new Set(['second-factor', 'passkey']),
  );
  // The audits are dated in the past, but the log is evidence and says when they were really made.
  expect(audits.at(-1)!.startedAt < began).toBe(true);
  expect([...results.activity()].filter(({ at }) => at < began)).toEqual([]);
  const unmonitored = queries.ownDomains({ demo: true }).filter(({ monitored }) => !monitored);
  expect(unmonitored.map(({ domain }) => domain)).toEqual(['larkfieldshop.example']);

  const real = await rig.audit('emails', 'ann@firm.example');
  await addSamples(rig.folder, DATABASE_KEY, demo.access);
  expect(queries.listAudits({})).toHaveLength(10);
  removeSamples(rig.engine);
  expect(queries.listSeries({}).map(({ latest: id }) => id)).toEqual([real.id]);
}, 120_000);
