// `npm run setup`: installs, fetches Electron and builds. It is quick when there is nothing to do.
import { main } from './runtime/child.js';
import { setUp } from './checkout.js';

await main(async () => {
  setUp();
  return 0;
});
