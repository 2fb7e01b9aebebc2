// `npm run test:e2e [-- ARGS]`: runs Playwright on the built app.
import { runOnTestDesktop } from './desktop.js';
import { main } from './runtime/child.js';
import { tool } from './runtime/paths.js';

await main(() => runOnTestDesktop([tool('@playwright/test/cli.js'), 'test', ...process.argv.slice(2)]));
