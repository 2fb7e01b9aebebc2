// npm runs this before it packs the project, and when it installs it from a git address.
import { prepare } from './checkout.js';
import { main } from './runtime/child.js';

await main(async () => {
  prepare();
  return 0;
});
