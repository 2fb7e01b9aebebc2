import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    // Not an address, so a test that names no server of its own is refused before it can reach the real one.
    env: { EXPOSURE_AUDIT_PWNED_URL: 'none', EXPOSURE_AUDIT_SITES_URL: 'none' },
    // By default one core is left idle, which on two is half the machine.
    maxWorkers: '100%',
    // Generous, because tests start real processes on machines that may be busy. No test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    coverage: {
      include: ['src/{core,shared,sandbox}/**/*.ts'],
      exclude: ['**/testing/**'],
      reporter: ['text-summary', 'html'],
    },
  },
});
