import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

/** Lists the packages that end up inside a bundle, for the third-party notices. */
const license = { fileName: 'bundled-packages.json' };

export default defineConfig({
  main: {
    build: {
      license,
      // zod is on the way to the first screen, and loads far faster as one pruned file.
      externalizeDeps: { exclude: ['zod'] },
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          worker: 'src/main/worker/index.ts',
          cli: 'src/cli/index.ts',
          'scoring-thread': 'src/core/kinds/vault/checks/scoring-thread.ts',
          'card-saving-thread': 'src/core/store/card-saving-thread.ts',
        },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    plugins: [react()],
    // The page keeps its own origin in development, so it must be told where hot updates come from.
    server: { host: '127.0.0.1', port: 5173, strictPort: true, hmr: { host: '127.0.0.1', clientPort: 5173 } },
    // One bundle read from disk, so its size on a network is of no concern.
    build: {
      license,
      minify: true,
      chunkSizeWarningLimit: 2000,
      // The page takes words and types from src/shared, and leaves validation to main, so the schemas are dropped.
      rolldownOptions: { treeshake: { manualPureFunctions: ['z'] } },
    },
  },
});
