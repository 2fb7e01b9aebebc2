import { globSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { enterTestEnvironment } from './scripts/test-environment.js';

enterTestEnvironment();

const tests = globSync('{src,test}/**/*.test.ts').map((path) => path.replaceAll('\\', '/'));
// V8 stops optimising patterns once a process has compiled many, and then a match of megabytes overflows the stack.
// So these need a new process, as each audit has.
const HUGE_TEXT = ['src/core/import/long-lines.test.ts', 'src/core/import/cards/files.test.ts'];
// A mocked module must not reach another file.
const isolated = tests.filter(
  (path) => HUGE_TEXT.includes(path) || readFileSync(path, 'utf8').includes('vi.mock('),
);

const common = {
  // Not an address, so a test that names no server of its own is refused before it can reach the real one.
  env: { EXPOSURE_AUDIT_PWNED_URL: 'none', EXPOSURE_AUDIT_SITES_URL: 'none' },
  unstubEnvs: true,
  // Generous, because tests start real processes on machines that may be busy. No test asserts on time.
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

/** Vitest starts with the largest files. The command line's are small but slow, and one at the end would idle a core. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ project, moduleId }: TestSpecification): number =>
      project.name === 'isolated' ? 0 : moduleId.includes('/test/cli/') ? 1 : 2;
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: 'shared',
          include: tests.filter((path) => !isolated.includes(path)),
          // Node itself loads the engine, once for each worker. Loading it for each file takes longer than most tests.
          isolate: false,
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
      { test: { ...common, name: 'isolated', include: isolated } },
    ],
    // A fifth of the time goes on waiting for time-outs and other programs.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    coverage: {
      include: ['src/{core,shared,sandbox}/**/*.ts'],
      exclude: ['**/testing/**'],
      reporter: ['text-summary', 'html'],
    },
  },
});
