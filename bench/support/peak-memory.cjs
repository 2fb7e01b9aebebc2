// Loaded into each measured Node process, to leave its peak resident size in kilobytes as it exits.
const { appendFileSync, readFileSync } = require('node:fs');

function peakKilobytes() {
  // On Linux, maxRSS starts from the size of the parent.
  return process.platform === 'linux'
    ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]
    : process.resourceUsage().maxRSS;
}

process.on('exit', () => appendFileSync(String(process.env.BENCH_PEAK_FILE), `${peakKilobytes()}\n`));
