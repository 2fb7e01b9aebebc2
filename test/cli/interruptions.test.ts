import { expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../src/sandbox/random.ts';
import { card, logins, strong, vault } from '../../src/core/testing/inputs.ts';
import { until, workbench, type Workbench } from './support/workbench.ts';

const FAULTS = { reset: 0.02, '500': 0.02, torn: 0.01, html: 0.01, '429': 0.003, '403': 0.003, '404': 0.002 };
const MOST_REPEATED = 200;

const everyNth = (count: number, step: number) =>
  Array.from({ length: count / step }, (_, index) => index * step);
const cardAt = (index: number) => card(index, String(45_320_000 + index));

const JOBS = [
  {
    kind: 'vault',
    lookUps: 900,
    content: vault(logins(900)),
    data: { passwords: everyNth(900, 9).map(strong), nearMisses: everyNth(900, 10).map(strong) },
  },
  {
    kind: 'cards',
    lookUps: 900,
    content: ['id,card_number', ...everyNth(900, 1).map((index) => `c${index},${cardAt(index)}`)].join('\n'),
    data: { cards: everyNth(900, 9).map(cardAt), otherCardsPerPrefix: 2 },
  },
];

function outcome({ items }: { items: Record<string, unknown>[] }) {
  return items.map(({ row, label, verdict, reason, findings, exposureIds }) => ({
    row,
    label,
    verdict,
    reason,
    findings,
    exposureIds,
  }));
}

/** Starts a vault audit and holds it with some answers in and the rest unanswered. */
async function heldMidway(w: Workbench) {
  w.sandbox.setLatency(20);
  const running = w.start(['vault', w.file('v.json', vault(logins(400))), '--json', '--concurrency', '4']);
  await until(() => w.sandbox.requests.length >= 40);
  w.sandbox.setLatency(1500);
  return running;
}

test.for(JOBS)(
  'a $kind audit through faults and kills gets the verdicts of an undisturbed one',
  async ({ kind, lookUps, content, data }) => {
    // The sandbox passes on only the requests that met no fault, which are those it answered.
    let answered: string[] = [];
    const w = await workbench({ data, extraRoute: ({ url, body }) => void answered.push(url + body) });
    const path = w.file('input', content);
    const undisturbed = (await w.json([kind, path])).value;
    expect(undisturbed.totals.items[kind === 'vault' ? 'password' : 'card'].exposed).toBe(100);

    const random = seededRandom(lookUps);
    const resume = ['resume', 'latest', ...(kind === 'cards' ? [path] : [])];
    const earlier = new Set<string>();
    const expectFewRepeats = () => {
      expect(answered.filter((request) => earlier.has(request)).length).toBeLessThanOrEqual(MOST_REPEATED);
      for (const request of answered) earlier.add(request);
      answered = [];
    };
    answered = [];
    w.sandbox.setLatency(5);
    // An audit that notices a spell of 404s repeats one probe, ever more slowly. The spell ends there, to save time.
    let spells = 0;
    const healing = setInterval(() => {
      const last = w.sandbox.requests.slice(-4);
      if (last.length < 4 || last.some(({ url, body }) => url + body !== last[0]!.url + last[0]!.body))
        return;
      w.sandbox.requests.length = 0;
      w.sandbox.setFaults({ rates: FAULTS, seed: 100 + ++spells });
    }, 20);
    onTestFinished(() => clearInterval(healing));
    for (const [seed, args] of [[kind, path], resume].entries()) {
      w.sandbox.setFaults({ rates: FAULTS, seed });
      const { child, done } = w.start(args);
      const killAt = 260 + random() * 100;
      await until(() => answered.length >= killAt || child.exitCode !== null);
      child.kill('SIGKILL');
      await done;
      expect((await w.json(['list'])).value.audits[0]).toMatchObject({
        status: 'incomplete',
        running: false,
      });
      expectFewRepeats();
    }

    const finished = await w.json(resume);
    expectFewRepeats();
    expect(finished).toMatchObject({ status: 1, value: { status: 'complete' } });
    expect(finished.value.id).not.toBe(undisturbed.id);
    expect(outcome(finished.value)).toEqual(outcome(undisturbed));
    // An early kill can leave the longest passwords unrated, which takes the file to mend.
    expect({ ...finished.value.totals, unscored: 0 }).toEqual(undisturbed.totals);
    expect((await w.json(['resume', 'latest', path])).value.totals).toEqual(undisturbed.totals);
  },
);

test.skipIf(process.platform === 'win32')(
  'Ctrl-C, heard twice, saves the answers so far and exits 3',
  async () => {
    const w = await workbench();
    const { child, done } = await heldMidway(w);
    child.kill('SIGINT');
    setImmediate(() => child.kill('SIGTERM'));
    const { status, stdout } = await done;
    const audit = JSON.parse(stdout);
    expect(status).toBe(3);
    expect(audit).toMatchObject({ status: 'incomplete', stopReason: 'cancelled', items: { length: 400 } });
    expect(audit.totals.items.password['not-checked']).toBeGreaterThan(0);

    w.sandbox.setLatency(0);
    w.sandbox.requests.length = 0;
    expect((await w.run(['resume', audit.id])).status).toBe(0);
    expect(w.sandbox.requests.length).toBeLessThan(400);
  },
);

test('two processes share a data folder, and cannot both run one audit', async () => {
  const w = await workbench();
  const first = await heldMidway(w);
  const [audit] = (await w.json(['list'])).value.audits;
  expect(audit).toMatchObject({ status: 'incomplete', running: true });
  for (const command of ['resume', 'delete']) expect((await w.json([command, audit.id])).status).toBe(2);
  expect((await w.run(['emails', w.file('e.txt', 'ada@firm.example'), '--offline'])).status).toBe(3);
  w.sandbox.setLatency(0);
  expect((await first.done).status).toBe(0);
});
