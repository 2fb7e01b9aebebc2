import { compile } from '@mdx-js/mdx';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import type { Plugin } from 'vite';
import { THREADS } from './src/core/threads.ts';

/** Lists the packages that end up inside a bundle, for the third-party notices. */
const license = { fileName: 'bundled-packages.json' };

/** Compiles the pages under docs/ to React components for Help, since the window takes no HTML from strings. */
const guides: Plugin = {
  name: 'guides',
  transform: {
    filter: { id: /\.md$/ },
    async handler(source) {
      const page = await compile(source, {
        format: 'md',
        remarkPlugins: [remarkGfm],
        rehypePlugins: [rehypeSlug],
      });
      return { code: `${page.toString()}\nexport const source = ${JSON.stringify(source)};`, map: null };
    },
  },
};

/** Indexes the word lists once, here, so that an audit only reads the result. */
const wordLists: Plugin = {
  name: 'word-lists',
  load: {
    filter: { id: /checks\/word-lists\.ts$/ },
    async handler() {
      const { KNOWN_WORDS, SEQUENCES } = await import('./src/core/kinds/vault/checks/word-lists.ts');
      const read = (part: keyof typeof KNOWN_WORDS): string => {
        const fileName = `word-${part}.bin`;
        this.emitFile({ type: 'asset', fileName, source: new Uint8Array(KNOWN_WORDS[part].buffer) });
        // This code is in a shared chunk, one folder down.
        return `new Int32Array(new Uint8Array(readFileSync(new URL('../${fileName}', import.meta.url))).buffer)`;
      };
      return `import { readFileSync } from 'node:fs';
        export const SEQUENCES = ${JSON.stringify(SEQUENCES)};
        export const KNOWN_WORDS = { slots: ${read('slots')}, starts: ${read('starts')} };`;
    },
  },
};

export default defineConfig({
  main: {
    plugins: [wordLists],
    build: {
      license,
      // zod is on the way to the first screen, and loads far faster as one pruned file.
      externalizeDeps: { exclude: ['zod'] },
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          worker: 'src/main/worker/index.ts',
          cli: 'src/cli/index.ts',
          ...Object.fromEntries(
            Object.entries(THREADS).map(([name, folder]) => [name, `src/core/${folder}/${name}.ts`]),
          ),
        },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    plugins: [guides, react()],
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
