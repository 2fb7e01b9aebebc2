import { defineConfig } from '@playwright/test';

// Run through `npm run test:e2e`, which provides the display and the keyring.
export default defineConfig({
  testDir: 'e2e',
  reporter: 'list',
  // The windows share one display, and would take the keyboard from each other.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  // Generous, because the machine may be busy. No test asserts on time.
  timeout: 120_000,
  expect: { timeout: 20_000 },
});
