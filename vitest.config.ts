import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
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
