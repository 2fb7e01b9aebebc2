import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scaledTiming } from '../src/core/sources/http/timing.ts';
import { harness } from '../src/core/testing/harness.ts';

// Files after public reports of false alarms and missed faults, with the right results. They are kept outside this repository.
const folder = join(import.meta.dirname, '..', '..', 'shared', 'judgement');
const answers = join(folder, 'expected.json');

interface Answer {
  command?: 'emails';
  service?: {
    passwords?: string[];
    addresses?: Record<string, string[]>;
    exposures?: Record<string, object>;
  };
  items?: { label: string; verdict?: string[]; priority?: string[]; has?: string[]; lacks?: string[] }[];
  counts?: Record<string, number>;
}

function serviceData({ passwords, addresses = {}, exposures = {} }: Answer['service'] = {}) {
  const usual = { date: '2021-06-01T00:00:00Z', dateAdded: '2021-07-01T00:00:00Z', passwordType: 'MD5' };
  return {
    passwords,
    addresses: Object.entries(addresses).map(([address, exposureIds]) => ({ address, exposureIds })),
    exposures: [...new Set(Object.values(addresses).flat())].map((id) => ({
      id,
      ...usual,
      ...exposures[id],
    })),
  };
}

describe('files that are easily misjudged', () => {
  if (!existsSync(answers)) {
    test('are judged correctly', (context) => context.skip('../shared/judgement is not there'));
    console.warn('Skipped the misjudged files: ../shared/judgement is not there.'); // oxlint-disable-line no-console
    return;
  }
  const cases = Object.entries(JSON.parse(readFileSync(answers, 'utf8')) as Record<string, Answer>);

  test.for(cases)('%s', async ([name, { command = 'vault', service, items = [], counts = {} }]) => {
    await using h = await harness({ sandbox: { data: serviceData(service) } });
    const kind = command as 'vault' | 'emails';
    const draft = await h.engine.open({ kind, files: [{ path: join(folder, name) }] }, h.access);
    const { id } = await draft.run({ timing: scaledTiming(0.1) });
    const all = [...h.engine.results.items(id, 'row')];

    const counted = (what: string) => all.filter((item) => `${item.kind} ${item.verdict}` === what).length;
    expect(Object.fromEntries(Object.keys(counts).map((what) => [what, counted(what)]))).toEqual(counts);
    for (const { label, verdict, priority, has = [], lacks = [] } of items) {
      const picked = all.filter((item) => item.label === label && item.kind !== 'email');
      expect(picked, label).not.toEqual([]);
      for (const item of picked) {
        expect(verdict ?? [item.verdict], label).toContain(item.verdict);
        expect(
          [...has, ...lacks].filter((code) => (item.findings as string[]).includes(code)),
          label,
        ).toEqual(has);
      }
      const task = h.engine.queries.tasks({}).find((one) => one.label === label);
      if (priority) expect(priority, label).toContain(task?.priority ?? 'none');
    }
  });
});
