import { writeCertificate } from '../inputs/certificate.ts';
import { CONCURRENCY, LATENCY_MS, passwordCheck } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import { count, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';

/** A whole audit against the vendor's own client, on the same loopback server over TLS. */
export const vendor: Scenario = async (bench) => {
  const passwords = bench.size(1000);
  const check = passwordCheck(bench, passwords);
  const certificate = bench.path('loopback.pem');
  await using service = await startService({
    latencyMs: LATENCY_MS,
    tls: writeCertificate(certificate),
    data: { passwords: check.exposed },
  });
  const env = { ...service.env, NODE_EXTRA_CA_CERTS: certificate };
  const { ours, pooled } = await bench.race({
    ours: () => check.ours(env),
    pooled: () => check.baseline('vendor-client.ts', CONCURRENCY, env),
  });

  const figure = seconds(`${count(passwords)} passwords over TLS`, ours);
  return [timesBaseline(figure, seconds(`@enzoic/enzoic, ${CONCURRENCY} at a time`, pooled), 1)];
};
