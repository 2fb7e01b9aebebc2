import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../../e2e/support/driver.ts';
import { ROOT } from '../../scripts/runtime/paths.js';
import { openEngine } from '../../src/core/engine.ts';
import type { Engine } from '../../src/core/engine-api.ts';
import { databaseKeyOf } from '../../src/core/secrets/keys.ts';
import type { Totals } from '../../src/shared/totals.ts';
import { type Measure, measureProcess, median, type ProcessOptions } from './measure.ts';
import type { Result } from './results.ts';

export interface BenchOptions {
  runs: number;
  scale: number;
  /** A built checkout of the last release. */
  release?: string;
}

/** Checks the answers as well, so that a run which is quick because it is wrong fails. */
export type Scenario = (bench: Bench) => Promise<Result[]>;

/** Complete with or without findings, or incomplete, as an offline audit is. */
const AUDIT_STATUSES = [0, 1, 3];

/** One scenario's temporary folders, and its ways to run things in them. */
export class Bench {
  readonly app = new App();
  readonly #options: BenchOptions;
  readonly #dataKey = randomBytes(32).toString('hex');
  readonly databaseKey = databaseKeyOf(this.#dataKey);

  constructor(options: BenchOptions) {
    this.#options = options;
  }

  size(full: number): number {
    return Math.ceil(full * this.#options.scale);
  }

  path(name: string): string {
    return this.app.path(name);
  }

  /** Nothing of the user's own account, proxy or data. */
  env(extra: Record<string, string> = {}): Record<string, string> {
    return this.app.env({ EXPOSURE_AUDIT_DATA_KEY: this.#dataKey, ...extra });
  }

  openEngine(folder = this.app.dataFolder, options?: Parameters<typeof openEngine>[2]): Engine {
    return openEngine(folder, this.databaseKey, options);
  }

  /** The command line as a user runs it, launcher included. */
  command(args: string[], options: Partial<ProcessOptions> = {}): Promise<Measure> {
    const launcher = join(ROOT, 'bin', 'exposure-audit.js');
    return measureProcess('node', [launcher, ...args], { ...options, env: this.env(options.env) });
  }

  /** The same from the checkout that `--release` names, in an empty data folder of its own. */
  releasedCommand(): ((args: string[], env: Record<string, string>) => Promise<Measure>) | undefined {
    const { release } = this.#options;
    if (!release) return undefined;
    const home = this.path('released');
    return (args, env) => {
      rmSync(home, { recursive: true, force: true });
      return measureProcess('node', [join(release, 'bin', 'exposure-audit.js'), ...args], {
        env: this.env({ ...env, EXPOSURE_AUDIT_HOME: home }),
        statuses: AUDIT_STATUSES,
      });
    };
  }

  /** An audit on the command line, in an empty data folder unless `keepHistory` is set. */
  async audit(
    args: string[],
    { keepHistory, ...options }: Partial<ProcessOptions> & { keepHistory?: boolean } = {},
  ): Promise<Measure & { totals: Totals }> {
    if (!keepHistory) rmSync(this.app.dataFolder, { recursive: true, force: true });
    const measure = await this.command(args, { ...options, statuses: AUDIT_STATUSES });
    const engine = this.openEngine();
    try {
      return { ...measure, totals: engine.queries.audit({ id: 'latest' }).totals };
    } finally {
      engine.close();
    }
  }

  /** A script under bench/, on the same Node as the engine. */
  script(file: string, args: string[], env: Record<string, string> = {}): ReturnType<typeof measureProcess> {
    return measureProcess(process.execPath, [join(ROOT, 'bench', file), ...args], {
      env: this.env({ ELECTRON_RUN_AS_NODE: '1', ...env }),
    });
  }

  /** Takes the contenders in turns, so that a slow spell of the machine falls on all of them. */
  async race<Name extends string>(
    contenders: Record<Name, () => Promise<Pick<Measure, 'seconds'> & Partial<Measure>>>,
  ): Promise<Record<Name, Measure>> {
    const names = Object.keys(contenders) as Name[];
    const runs: (Measure & { name: Name })[] = [];
    for (let round = 0; round < this.#options.runs; round++) {
      for (const name of names) runs.push({ name, megabytes: 0, ...(await contenders[name]()) });
    }
    const summaries = names.map((name) => {
      const own = runs.filter((run) => run.name === name);
      const seconds = median(own.map((run) => run.seconds));
      return [name, { seconds, megabytes: Math.max(...own.map((run) => run.megabytes)) }];
    });
    return Object.fromEntries(summaries) as Record<Name, Measure>;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.app.quit();
    await this.app.remove();
  }
}
