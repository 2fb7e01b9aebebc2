import { exitIfPrompting } from '../core/index.ts';
import { run } from './run.ts';
import { watchProcess } from './terminal/signals.ts';

// Exits outright, since an idle standard input would keep the process alive.
void run(process.argv.slice(2), watchProcess()).then((status) => {
  exitIfPrompting(status);
  process.exit(status);
});
