import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { writeCertificate } from '../../bench/inputs/certificate.ts';
import { ensureBitwarden } from '../../scripts/checkout.js';
import { nodeRuntime } from '../../scripts/runtime/node.js';
import { EMAIL, MASTER_PASSWORD, startStandIn, type StoredLogin } from './stand-in.ts';

/** Bitwarden's real program, signed in to a stand-in, with all its files in `folder`. It needs a POSIX shell. */
export async function signedInBitwarden(folder: string, logins: StoredLogin[]) {
  const [bin, certificate, calls] = [
    join(folder, 'bin'),
    join(folder, 'stand-in.pem'),
    join(folder, 'calls'),
  ];
  mkdirSync(bin, { recursive: true });
  const standIn = await startStandIn(logins, writeCertificate(certificate));
  // The wrapper fixes the data folder, so no test can use the account of whoever runs it, and notes the arguments.
  const wrapper = `#!/bin/sh
echo "$*" >> '${calls}'
export BITWARDENCLI_APPDATA_DIR='${join(folder, 'data')}' NODE_EXTRA_CA_CERTS='${certificate}' ELECTRON_RUN_AS_NODE=1
export NODE_COMPILE_CACHE='${join(import.meta.dirname, 'node_modules', '.cache')}'
unset NODE_OPTIONS http_proxy https_proxy HTTP_PROXY HTTPS_PROXY
exec '${nodeRuntime().command}' --import '${join(import.meta.dirname, 'as-node.js')}' '${ensureBitwarden()}' "$@"
`;
  writeFileSync(join(bin, 'bw'), wrapper, { mode: 0o755 });

  async function bw(args: string[], env: Record<string, string> = {}) {
    const options = { env: { ...env, BW_NOINTERACTION: 'true' }, maxBuffer: Infinity };
    return (await promisify(execFile)(join(bin, 'bw'), args, options)).stdout;
  }
  // Before anything else, or it would turn to Bitwarden's own server.
  await bw(['config', 'server', standIn.url]);
  const session = await bw(['login', EMAIL, '--passwordenv', 'PASSWORD', '--raw'], {
    PASSWORD: MASTER_PASSWORD,
  });
  writeFileSync(calls, '');
  return {
    bw,
    /** For BW_SESSION. Without it, the vault is locked. */
    session,
    env: { PATH: `${bin}${delimiter}${process.env.PATH}` },
    /** The arguments of each call since signing in. */
    calls: () => readFileSync(calls, 'utf8').split('\n').slice(0, -1),
    stopServer: standIn.close,
    [Symbol.dispose]: standIn.close,
  };
}
