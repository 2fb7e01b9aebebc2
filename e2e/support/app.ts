import { test as base } from '@playwright/test';
import { enterTestDesktop } from '../../scripts/desktop.js';
import { startSandbox, type Sandbox, type SandboxOptions } from '../../src/sandbox/server.ts';
import { App } from './driver.ts';

export { expect } from '@playwright/test';
export type { App };

interface Fixtures {
  /** Not yet launched: `const page = await app.launch()`. An uncaught error in the page fails the test. */
  app: App;
  /** Starts a service for the test. It records requests, and stands in for a real one unless `marked` is set. */
  service: (options?: SandboxOptions) => Promise<Sandbox>;
}

export const test = base.extend<Fixtures, { desktop: void }>({
  // Windows on one display would take the keyboard and the clipboard from each other.
  desktop: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const leave = await enterTestDesktop();
      await use();
      await leave();
    },
    { scope: 'worker', auto: true },
  ],

  // oxlint-disable-next-line no-empty-pattern
  async app({}, use, testInfo) {
    if (!process.env.EXPOSURE_AUDIT_E2E) throw new Error('Run these tests with "npm run test:e2e".');
    const app = new App();
    // A spinner is drawn anew for every frame, which without a GPU costs more than the work that it waits for.
    app.animates = false;
    await use(app);
    if (testInfo.status !== testInfo.expectedStatus) {
      await app.page?.screenshot({ path: testInfo.outputPath('window.png'), timeout: 5000 }).catch(() => {});
      await testInfo.attach('output', { body: app.output });
    }
    await app.quit();
    await app.remove();
    base.expect(app.pageErrors).toEqual([]);
  },

  // oxlint-disable-next-line no-empty-pattern
  async service({}, use) {
    const started: Sandbox[] = [];
    await use(async (options) => {
      const sandbox = await startSandbox({ record: true, marked: false, ...options });
      started.push(sandbox);
      return sandbox;
    });
    await Promise.all(started.map((sandbox) => sandbox.close()));
  },
});
