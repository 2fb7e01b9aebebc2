import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import type { Session } from '../../src/cli/session.ts';
import { progressLine } from '../../src/cli/terminal/progress.ts';
import { table } from '../../src/cli/terminal/table.ts';
import { addLogin, writeKdbx } from '../../src/core/import/vault/testing/kdbx.ts';
import { sampleFile } from '../../src/sandbox/samples.ts';
import { card, logins, strong, vault } from '../../src/core/testing/inputs.ts';
import { LAUNCHER, onLinux, ROOT, until, workbench } from './support/workbench.ts';

const ESCAPE = '\u001b';
const COLOUR = new RegExp(`${ESCAPE}\\[\\d+m`);

const tooWide = (text: string) => text.split('\n').filter((line) => stringWidth(line) > 80);

test.for(['vault', 'cards', 'emails'] as const)(
  'the sample %s fits 80 columns, and its counts add up',
  async (kind) => {
    const w = await workbench({ marked: true });
    const { status, stdout } = await w.run([kind, sampleFile(kind).path]);
    expect(status).toBe(1);
    expect(tooWide(stdout)).toEqual([]);
    expect(stdout).toMatch(/^DEMO: /m);
    const rows = /^Summary\n.*\n([^]*?Total.*)/m
      .exec(stdout)![1]
      .split('\n')
      .map((line) => line.match(/[\d,]+|-/g)!.map((cell) => Number(cell.replaceAll(',', '')) || 0));
    const totals = rows.pop()!;
    expect(totals.map((_, column) => rows.reduce((sum, row) => sum + row[column], 0))).toEqual(totals);
    expect(totals.reduce((sum, total) => sum + total)).toBe(
      (await w.json(['show', 'latest'])).value.items.length,
    );
  },
);

test("control characters in users' and the service's text are inert, and JSON keeps them", async () => {
  const hostile = `x${ESCAPE}[2J\u009b31m\u202e\u0007\rgone`;
  const w = await workbench({
    data: {
      passwords: [strong(1)],
      addresses: [{ address: 'ada@firm.example', exposureIds: ['e1'] }],
      exposures: [{ id: 'e1', title: hostile, category: hostile, sourceURLs: [hostile] }],
      domains: [{ domain: 'firm.example', customData: hostile }],
    },
  });
  const entry = { title: hostile, password: strong(1), username: 'ada@firm.example', folder: hostile };
  const path = w.file('v.json', vault([entry]));
  const { id } = (await w.json(['vault', path, '--name', hostile, '--series', hostile])).value;
  for (const args of [
    ['show', id],
    ['show', id, '--row', '1'],
    ['list'],
    ['mark', id],
    ['exposure', 'e1'],
    ['domains'],
  ])
    expect((await w.run(args)).stdout).toContain('gone');
  expect((await w.json(['exposure', 'e1'])).value.title).toBe(hostile);
  for (const { stdout, stderr } of w.results)
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});

test('a long list is one JSON value, and a reader that leaves early changes no exit status', async () => {
  const w = await workbench({ data: { cards: [card(5)] } });
  const path = w.file('cards.txt', Array.from({ length: 6000 }, (_, index) => card(index)).join('\n'));
  const { child, done } = w.start(['cards', path, '--json']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await done).toMatchObject({ status: 1, stderr: expect.not.stringContaining('Error') });
  const { items } = (await w.json(['show', 'latest'])).value;
  expect(items.map(({ row }: { row: number }) => row)).toEqual(
    Array.from({ length: 6000 }, (_, index) => index + 1),
  );
});

test.runIf(onLinux)('output that cannot be written is not a success', async () => {
  const w = await workbench();
  const full = openSync('/dev/full', 'w');
  const { status, stderr } = spawnSync(process.execPath, [LAUNCHER, 'list', '--json'], {
    env: w.env,
    stdio: ['ignore', full, 'pipe'],
  });
  closeSync(full);
  expect(status).toBe(2);
  expect(stderr.toString()).toContain('ENOSPC');
});

test('every command is in the manual, and its help fits and explains each option, with examples', async () => {
  const manual = readFileSync(join(ROOT, 'docs', 'command-line.md'), 'utf8');
  let help = '';
  const program = createProgram({} as Session, (text) => (help += text));
  for (const command of [program, ...program.commands]) {
    help = '';
    command.outputHelp();
    expect(help).toContain('Examples:');
    expect(tooWide(help)).toEqual([]);
    expect(manual).toContain(command.name());
    for (const { flags, description } of command.options) {
      expect(help).toContain(flags);
      expect(description).not.toBe('');
    }
  }
  const w = await workbench();
  expect(await w.run(['vault', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--key-file'),
  });
  expect((await w.json(['--version'])).value.version).toMatch(/^\d+\.\d+\.\d+/);
});

test('tables align wide characters, wrap prose and never break an ID', () => {
  const rows = [
    ['c'.repeat(40), '漢字'.repeat(30), '1'],
    ['é', 'word '.repeat(20).trim(), '22'],
  ];
  const columns = [0, 1, 2].map((index) => ({
    title: 'T',
    text: (row: string[]) => row[index],
    wraps: index === 1,
    right: index === 2,
  }));
  const lines = [...table(columns, rows, new PassThrough() as unknown as NodeJS.WriteStream)].map(
    stripVTControlCharacters,
  );
  expect(lines[1]).toContain('c'.repeat(40));
  expect(lines.filter((line) => /\d$/.test(line)).map((line) => stringWidth(line))).toEqual([80, 80]);
  expect(lines.join('').match(/[漢字]/g)).toHaveLength(60);
});

test('the progress line keeps its figures at any width', () => {
  const progress = {
    phase: 'looking-up',
    auditId: 'a',
    done: 2500,
    total: 10_000,
    perSecond: 612.4,
    secondsLeft: 12,
  } as const;
  expect(progressLine(progress, 79)).toBe(
    'Looking up  █████░░░░░░░░░░░░░░░  2,500 of 10,000, 612/s, 12 s left',
  );
  expect(progressLine(progress, 48)).toBe('Looking up  2,500 of 10,000, 612/s, 12 s left');
  expect(progressLine(progress, 20)).toHaveLength(20);
});

describe.runIf(onLinux)('on a terminal', () => {
  test('the password is asked for unseen, and again when it is wrong', async () => {
    const w = await workbench({ data: { passwords: [strong(1)] } });
    const password = strong('master');
    const path = w.file('v.kdbx', await writeKdbx({ password }, (kdbx) => addLogin(kdbx, 'A', strong(1))));
    const terminal = w.onTerminal(['vault', path]);
    for (const [index, answer] of [strong('typo'), password].entries()) {
      await until(() => terminal.seen().split('Password of the export').length > index + 1);
      terminal.child.stdin.write(`${answer}\r`);
    }
    const { status, stdout } = await terminal.done;
    expect(status).toBe(1);
    expect(stdout).toMatch(COLOUR);
    expect(stdout).not.toContain(password);
    expect(stdout).not.toContain(strong('typo'));

    const abandoned = w.onTerminal(['vault', path]);
    await until(() => abandoned.seen().includes('Password'));
    abandoned.child.stdin.write('\u0003');
    expect((await abandoned.done).status).toBe(3);
  });

  test('there is a progress bar, Ctrl-C stops it, and NO_COLOR is honoured', async () => {
    const w = await workbench({ latencyMs: 100 });
    const path = w.file('v.json', vault(logins(1000)));
    const terminal = w.onTerminal(['vault', path, '--concurrency', '1'], { NO_COLOR: '1' });
    await until(() => /Looking up .*░.* of 1,000/.test(terminal.seen()));
    terminal.child.stdin.write('\u0003');
    const { status, stdout } = await terminal.done;
    expect(status).toBe(3);
    expect(stdout).toContain('INCOMPLETE');
    expect(stdout).toContain('exposure-audit resume');
    expect(stdout).not.toMatch(COLOUR);
  });
});
