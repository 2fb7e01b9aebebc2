import { Argument, Command, InvalidArgumentError } from 'commander';
import { say } from '../scripts/runtime/child.js';
import { addresses, manyAddresses } from './scenarios/addresses.ts';
import { backup } from './scenarios/backup.ts';
import { cardReports } from './scenarios/card-reports.ts';
import { cardTable } from './scenarios/card-table.ts';
import { cards } from './scenarios/cards.ts';
import { compactCorpus } from './scenarios/compact-corpus.ts';
import { corpus } from './scenarios/corpus.ts';
import { decisions } from './scenarios/decisions.ts';
import { encrypted } from './scenarios/encrypted.ts';
import { encryption } from './scenarios/encryption.ts';
import { handouts } from './scenarios/handouts.ts';
import { idList } from './scenarios/id-list.ts';
import { live } from './scenarios/live.ts';
import { network } from './scenarios/network.ts';
import { offline } from './scenarios/offline.ts';
import { period } from './scenarios/period.ts';
import { pwned } from './scenarios/pwned.ts';
import { ranking } from './scenarios/ranking.ts';
import { rechecks } from './scenarios/rechecks.ts';
import { requests } from './scenarios/requests.ts';
import { sites } from './scenarios/sites.ts';
import { tasks } from './scenarios/tasks.ts';
import { overview } from './scenarios/overview.ts';
import { upgrade } from './scenarios/upgrade.ts';
import { vaultReports } from './scenarios/vault-reports.ts';
import { vendor } from './scenarios/vendor.ts';
import { workspaces } from './scenarios/workspaces.ts';
import { Bench, type BenchOptions, type Scenario } from './support/bench.ts';
import type { Result } from './support/results.ts';
import { describeMachine, resultTable } from './support/table.ts';

const SCENARIOS: Record<string, Scenario> = {
  network,
  vendor,
  pwned,
  corpus,
  'compact-corpus': compactCorpus,
  offline,
  live,
  sites,
  ranking,
  addresses,
  'many-addresses': manyAddresses,
  cards,
  encrypted,
  encryption,
  'card-table': cardTable,
  decisions,
  requests,
  'id-list': idList,
  'vault-reports': vaultReports,
  handouts,
  period,
  'card-reports': cardReports,
  tasks,
  rechecks,
  overview,
  workspaces,
  upgrade,
  backup,
};

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number above 0.');
}

const command = new Command('npm run bench --')
  .description('Exits with 1 when a target is missed at full size, and with 2 when a scenario fails.')
  .addArgument(
    new Argument('[name...]', 'the scenarios to run; all by default').choices(Object.keys(SCENARIOS)),
  )
  .option('--runs <n>', 'times are the median of this many runs', positive, 3)
  .option('--scale <x>', 'multiplies the size of every input, as in 0.01 for a quick check', positive, 1)
  .option(
    '--release <dir>',
    'a built checkout of the last release, for `cards` and `offline` to race as well',
  )
  .parse(process.argv, { from: 'node' });
const options = command.opts<BenchOptions>();

const results: Result[] = [];
const failed: string[] = [];
for (const [name, scenario] of Object.entries(SCENARIOS)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue;
  say(`Running ${name}...`);
  try {
    await using bench = new Bench(options);
    results.push(...(await scenario(bench)));
  } catch (error) {
    failed.push(name);
    console.error(error);
  }
}

console.log(`\n${resultTable(results)}\n\n${describeMachine()}`);
console.log(`Runs of each: ${options.runs}. Times are the median, and memory is the highest peak.`);
if (options.scale !== 1)
  console.log(`Inputs were scaled by ${options.scale}. The targets are for full size.`);
if (failed.length > 0) console.log(`Failed to run: ${failed.join(', ')}`);

const missed = options.scale === 1 && results.some(({ met }) => met === false);
process.exitCode = failed.length > 0 ? 2 : Number(missed);
