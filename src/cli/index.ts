import { run } from './run.ts';

// Exits outright, since an unanswered keychain prompt or an idle standard input would keep the process alive.
void run(process.argv.slice(2)).then((status) => process.exit(status));
