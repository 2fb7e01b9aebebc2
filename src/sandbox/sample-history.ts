// Three months at the invented company: real audits of its sample files, and of earlier versions of them.
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Access, Engine } from '../core/engine-api.ts';
import { openEngine } from '../core/engine.ts';
import { DAY_MS } from '../shared/days.ts';
import { UserError } from '../shared/errors.ts';
import type { AuditKind } from '../shared/verdicts.ts';
import { sampleFile } from './samples.ts';

interface SampleSeries {
  kind: AuditKind;
  name: string;
  fileName: string;
  /** Oldest first, each with the entries that were marked done after its audit. */
  exports: [daysAgo: number, text: string, done?: string[]][];
}

const TILLS = `name,url,username,password
Till back office,https://till.larkfieldshop.example,supervisor,Espresso#1
Card terminal portal,https://terminals.paymallow.example,shop-floor,kT9#vq4LmZ2xWd7r
Receipt printer,https://receipts.larkfieldshop.example,admin,Hq3!xB8nRw5tLz2c
Door counter,https://footfall.larkfieldshop.example,viewer,p7Vd@2sYk9MfQ4ea
Menu screens,https://screens.larkfieldshop.example,editor,Zc6&uJ3gNt8bXr5w
Stock scanner,https://scanner.larkfieldshop.example,stock,Rm4$wE7yKd2hPv9s
`;

function sampleSeries(): SampleSeries[] {
  const [vault = '', cards = '', addresses = ''] = (['vault', 'cards', 'emails'] as const).map((kind) =>
    readFileSync(sampleFile(kind).path, 'utf8'),
  );
  const series = (kind: AuditKind, name: string, exports: SampleSeries['exports']): SampleSeries => ({
    kind,
    name,
    fileName: basename(sampleFile(kind).path),
    exports,
  });
  const fixedLast = { Taxgate: 'Password1', Labelark: 'letmein', Podpine: 'iloveyou', Logloft: 'hunter2' };
  const fixedFirst = { Namefold: 'monkey', Staffgrove: 'dragon', Vanvole: 'abc123', Giftgull: 'password123' };
  const addedLast = ['Rotaleaf', 'Printmoor'];
  return [
    series('vault', 'Head office vault', [
      [86, earlierVault(vault, { ...fixedFirst, ...fixedLast }, addedLast)],
      // The last was marked done, but never changed.
      [44, earlierVault(vault, fixedLast, addedLast), [...Object.keys(fixedLast), 'Roastersforum']],
      [0, vault],
    ]),
    {
      kind: 'vault',
      name: 'Shop tills',
      fileName: 'larkfield-tills.csv',
      exports: [
        [79, TILLS.replace('Hq3!xB8nRw5tLz2c', '111111').replace('p7Vd@2sYk9MfQ4ea', '12345678')],
        [16, TILLS],
      ],
    },
    series('cards', 'Cards on file', [
      [33, cards.split('\n').slice(0, 480).join('\n')],
      [3, cards],
    ]),
    series('emails', 'Staff addresses', [
      [65, addresses.replace(/^.*,ines\.duarte@.*\n/m, '')],
      [6, addresses],
    ]),
  ];
}

/** The export with other passwords, and without some entries. Each entry is named by its title's first word. */
function earlierVault(text: string, passwords: Record<string, string>, without: string[]): string {
  const vault = JSON.parse(text) as { items: { name: string; login?: { password: string } }[] };
  const items = vault.items.flatMap((item) => {
    const [word = ''] = item.name.split(' ');
    const password = passwords[word];
    if (without.includes(word)) return [];
    return password ? { ...item, login: { ...item.login, password } } : item;
  });
  return JSON.stringify({ ...vault, items });
}

function markDone({ queries }: Engine, id: string, series: string, firstWords: string[]): void {
  const tasks = queries
    .tasks({ series })
    .filter(({ label }) => firstWords.includes(label.split(' ')[0] ?? ''));
  queries.decideMany({
    id,
    on: { items: [], tasks: tasks.map((task) => task.id) },
    decision: { kind: 'done', owner: '', reason: '', until: null },
  });
}

/** Audits of the user's own files stay, even those that a sandbox answered. */
export function removeSamples({ queries }: Engine): void {
  for (const { id, sample } of queries.listAudits({})) if (sample) queries.deleteAudit({ id });
}

/** Replaces any samples in the workspace. `access` has the account of a sandbox. */
export async function addSamples(folder: string, databaseKey: string, access: Access): Promise<void> {
  let daysAgo = 0;
  using engine = openEngine(folder, databaseKey, {
    now: () => new Date(Date.now() - daysAgo * DAY_MS),
    backdated: true,
  });
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'exposure-audit-samples-'));
  removeSamples(engine);

  const audits = sampleSeries()
    .flatMap(({ exports, ...series }) =>
      exports.map(([age, text, done = []], index) => ({
        ...series,
        age,
        text,
        done,
        isLatest: index === exports.length - 1,
      })),
    )
    .sort((first, second) => second.age - first.age);
  for (const { kind, name, fileName, age, text, done, isLatest } of audits) {
    daysAgo = age;
    const path = join(scratch.path, fileName);
    writeFileSync(path, text);
    const series = `${name} (sample)`;
    const draft = await engine.open({ kind, sample: true, files: [{ path }] }, access);
    const { id, status } = await draft.run({ name: series, series });
    if (status !== 'complete')
      throw new UserError('demo-incomplete', 'The sample audits did not finish.', 'Try again.');
    if (done.length > 0) markDone(engine, id, series, done);
    // What the latest audits found is left as news.
    if (!isLatest) engine.queries.markSeen({ id });
  }
  await engine.listDomains(access, { webhooks: true });
}
