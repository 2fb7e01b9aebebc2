import { defineConfig } from '@playwright/test';
import { enterTestEnvironment } from './scripts/test-environment.js';

enterTestEnvironment();

// Run through `npm run test:e2e`, which provides the display and the keyring.
export default defineConfig({
  testDir: 'e2e',
  reporter: 'list',
  // Node strips the types itself, far sooner than Playwright would compile them.
  build: { external: ['**/*.ts'] },
  // Each worker needs a display and a keyring of its own, which only Linux can give.
  workers: process.platform === 'linux' ? 2 : 1,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // Generous, because the machine may be busy. No test asserts on time.
  timeout: 120_000,
  expect: { timeout: 20_000 },
});
