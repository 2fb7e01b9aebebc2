import { exitIfPrompting } from '../core/index.ts';
import { run } from './run.ts';

// Exits outright, since an idle standard input would keep the process alive.
void run(process.argv.slice(2)).then((status) => {
  exitIfPrompting(status);
  process.exit(status);
});
