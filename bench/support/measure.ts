import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const PEAK_MEMORY_HOOK = join(import.meta.dirname, 'peak-memory.cjs');

export interface Measure {
  seconds: number;
  /** The peak of the largest Node process that took part; 0 when there was none. */
  megabytes: number;
}

export interface ProcessOptions {
  env: Record<string, string>;
  input?: string;
  /** The exit statuses of a run that did its work. */
  statuses?: number[];
  /** A script to load first. */
  preload?: string;
}

/** Times a program from its start to its exit. */
export async function measureProcess(
  command: string,
  args: string[],
  { env, input, statuses = [0], preload }: ProcessOptions,
): Promise<Measure & { stdout: string }> {
  const peakFile = join(tmpdir(), randomUUID());
  writeFileSync(peakFile, '0\n');
  const scripts = [PEAK_MEMORY_HOOK, ...(preload ? [preload] : [])].map(
    (path) => `--require ${JSON.stringify(path)}`,
  );
  const hook = { NODE_OPTIONS: scripts.join(' '), BENCH_PEAK_FILE: peakFile };
  const started = performance.now();
  const child = spawn(command, args, { env: { ...hook, ...env } });
  child.stdin.end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  const seconds = (performance.now() - started) / 1000;
  if (!statuses.includes(child.exitCode ?? -1)) {
    const ending = child.exitCode ?? child.signalCode;
    throw new Error(
      `${[command, ...args].join(' ')} ended with ${ending}:\n${(stdout + stderr).slice(-2000)}`,
    );
  }
  const kilobytes = Math.max(...readFileSync(peakFile, 'utf8').split('\n').map(Number));
  return { seconds, megabytes: (kilobytes * 1024) / 1e6, stdout };
}

export function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[Math.floor(values.length / 2)] ?? Number.NaN;
}
