import { writeCertificate } from '../inputs/certificate.ts';
import { CONCURRENCY, LATENCY_MS, passwordCheck } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import { startRelay } from '../support/relay.ts';
import { count, seconds, timesBaseline, type Result } from '../support/results.ts';
import { startService } from '../support/service.ts';

/** A whole audit against the vendor's own client over TLS: with a server that is slow to reply, and with one that is far away. */
export const vendor: Scenario = async (bench) => {
  const passwords = bench.size(1000);
  const check = passwordCheck(bench, passwords);
  const certificate = bench.path('loopback.pem');
  const options = { tls: writeCertificate(certificate), data: { passwords: check.exposed } };

  async function race(delay: string, variables: Record<string, string>, target?: number): Promise<Result> {
    const env = { ...variables, NODE_EXTRA_CA_CERTS: certificate };
    const { ours, theirs } = await bench.race({
      ours: () => check.ours(env),
      theirs: () => check.baseline('vendor-client.ts', CONCURRENCY, env),
    });
    const figure = seconds(`${count(passwords)} passwords over TLS, ${LATENCY_MS} ms ${delay}`, ours);
    return timesBaseline(figure, seconds(`@enzoic/enzoic, ${CONCURRENCY} at a time`, theirs), target);
  }

  await using slow = await startService({ ...options, latencyMs: LATENCY_MS });
  await using quick = await startService(options);
  await using distant = await startRelay(quick.account.baseUrl, LATENCY_MS);
  return [
    await race('a reply', slow.env, 1),
    await race('a round trip', { ...quick.env, EXPOSURE_AUDIT_BASE_URL: distant.url }),
  ];
};
