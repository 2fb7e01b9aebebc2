// Runs a script on a Node that is new enough for the project: `node scripts/node.js FILE [ARGS]`.
import { runToEnd } from './runtime/child.js';
import { nodeRuntime } from './runtime/node.js';

const node = nodeRuntime();
process.exitCode = await runToEnd(node.command, process.argv.slice(2), { env: node.env });
