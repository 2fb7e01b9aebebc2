// `npm start`: sets up, then opens the app. With arguments it runs the command line instead.
import { setUp } from './checkout.js';
import { main, say } from './runtime/child.js';
import { hasDisplay, launch } from './runtime/launch.js';

await main(async () => {
  setUp();
  // npm moves to the project's folder, but the user's paths start from where they typed the command.
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  const args = process.argv.slice(2);
  if (args.length > 0) return launch(args);
  if (hasDisplay()) return launch(['app']);
  say('There is no display, so the app cannot open a window. Here is the demo in the terminal instead.\n');
  return launch(['demo']);
});
