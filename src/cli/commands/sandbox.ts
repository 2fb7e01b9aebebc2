import { once } from 'node:events';
import type { Command } from 'commander';
import { ENDPOINTS, type Endpoint } from '../../core/index.ts';
import { FAULT_KINDS, type Faults } from '../../sandbox/faults.ts';
import { sampleFile } from '../../sandbox/samples.ts';
import { sum } from '../../shared/totals.ts';
import { examples } from '../options/help.ts';
import { listOf, wholeNumber } from '../options/values.ts';
import type { Session } from '../session.ts';
import { paragraph, step, verbatim } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';

interface SandboxFlags {
  port?: number;
  latency?: number;
  fault?: string[];
  seed?: number;
  rateLimit?: number;
  retryAfter?: number;
  forbid?: Endpoint[];
  rangeLines?: number;
}

/** How each shell sets a variable. PowerShell accepts Command Prompt's form, and then sets none. */
const SHELLS: Record<string, (name: string, value: string) => string> =
  process.platform === 'win32'
    ? {
        'In another PowerShell window:': (name, value) => `$env:${name} = '${value}'`,
        'Or in Command Prompt, but not in PowerShell:': (name, value) => `set ${name}=${value}`,
      }
    : { 'In another terminal:': (name, value) => `export ${name}=${value}` };

export function addSandboxCommand(program: Command, session: Session): void {
  program
    .command('sandbox')
    .summary('run a local stand-in for the service')
    .description(
      'Serves all five endpoints and Pwned Passwords ranges on this machine, from invented data, until Ctrl-C. Any audit that it answers is a demo.',
    )
    .option('--port <n>', 'default: any free port', wholeNumber(0, 65_535))
    .option('--latency <ms>', 'delay every reply', wholeNumber(0, 600_000))
    .option(
      '--fault <kind=share>',
      'spoil a share of replies, from 0 to 1, with reset, hang, 500, torn, oversized, html, 429, 403 or 404 (which starts a spell of 101); can be repeated',
      (text: string, earlier?: string[]) => [...(earlier ?? []), ...text.split(',')],
    )
    .option(
      '--range-lines <n>',
      'invented hashes in each range (default: 32; real: about 1900); under 16 clear nothing',
      wholeNumber(1, 100_000),
    )
    .option('--seed <n>', 'repeat the same run of faults', wholeNumber(0))
    .option('--rate-limit <n>', 'answer 429 above this many requests a second', wholeNumber(1))
    .option('--retry-after <seconds>', 'the Retry-After of each 429', wholeNumber(0))
    .option('--forbid <endpoints>', `always answer 403 on any of: ${ENDPOINTS.join(', ')}`, listOf(ENDPOINTS))
    .addHelpText(
      'after',
      examples('sandbox --port 8787', 'sandbox --latency 25 --fault reset=0.05 --fault 429=0.1'),
    )
    .action((options: SandboxFlags) => sandbox(session, options));
}

function faultRates(given: string[]): Faults['rates'] {
  const rates = given.map((text) => {
    const [, name, share] = /^(\w+)=(\d*\.?\d+)$/.exec(text.trim()) ?? [];
    const kind = FAULT_KINDS.find((known) => known === name);
    if (kind) return [kind, Number(share)] as const;
    throw badUsage(
      `--fault takes a kind and a share, such as reset=0.1. The kinds are ${FAULT_KINDS.join(', ')}.`,
      'sandbox',
    );
  });
  // Rounded, since 0.1 + 0.2 + 0.7 is not exactly 1.
  if (Number(sum(rates.map(([, share]) => share)).toFixed(9)) > 1)
    throw badUsage('The shares given to --fault add up to more than 1.', 'sandbox');
  return Object.fromEntries(rates);
}

async function sandbox(session: Session, flags: SandboxFlags): Promise<void> {
  const { port, latency, fault = [], seed, rateLimit, retryAfter, forbid } = flags;
  const faults = { rates: faultRates(fault), seed, rateLimit, retryAfterSeconds: retryAfter, forbid };
  const { startSandbox } = await import('../../sandbox/server.ts');
  const server = await startSandbox({
    port,
    latencyMs: latency,
    faults,
    data: { linesPerRange: flags.rangeLines },
  });
  const { baseUrl, apiKey, apiSecret } = server.account;
  const variables = Object.entries({
    EXPOSURE_AUDIT_BASE_URL: baseUrl,
    EXPOSURE_AUDIT_API_KEY: apiKey,
    EXPOSURE_AUDIT_API_SECRET: apiSecret,
    EXPOSURE_AUDIT_PWNED_URL: baseUrl,
  });
  await session.cancellable(async (signal) => {
    const stopped = once(signal, 'abort');
    await session.output.result({ ...server.account, port: server.port, demo: true }, () => [
      ...paragraph(`The sandbox is listening on ${baseUrl}`, { style: 'bold' }),
      ...paragraph('Its data is invented, and any audit that it answers is a demo. Ctrl-C stops it.'),
      '',
      ...Object.entries(SHELLS).flatMap(([heading, setter]) => [
        ...paragraph(heading, { lead: '  ' }),
        ...variables.map(([name, value]) => verbatim(setter(name, value))),
      ]),
      ...step('Then audit a sample:', `vault "${sampleFile('vault').path}"`),
    ]);
    await stopped;
  });
  await server.close();
}
