import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Keyring extends Disposable {
  /** For GNUPGHOME. */
  home: string;
  gpg(args: string[], input?: Buffer | string): Buffer;
  addKey(address: string, passphrase: string): void;
  encrypt(content: Buffer | string, password: string, ...args: string[]): Buffer;
  /** It forgets every passphrase as it stops. */
  stopAgent(): void;
}

/** The real gpg on an empty keyring of its own, with no network. */
export function temporaryKeyring(): Keyring {
  const home = mkdtempSync(join(tmpdir(), 'gpg-'));
  // Otherwise the agent times itself at each start, and then makes each use of a key take a tenth of a second.
  writeFileSync(join(home, 'gpg-agent.conf'), 's2k-count 65536\n');
  const common = ['--homedir', home, '--batch', '--disable-dirmngr', '--pinentry-mode=loopback'];
  const gpg: Keyring['gpg'] = (args, input) =>
    execFileSync('gpg', [...common, ...args], { input, stdio: 'pipe', maxBuffer: 2 ** 30 });
  const stopAgent = (): void => void execFileSync('gpgconf', ['--homedir', home, '--kill', 'all']);
  return {
    home,
    gpg,
    stopAgent,
    addKey: (address, passphrase) =>
      void gpg(['--passphrase', passphrase, '--quick-generate-key', address, 'future-default']),
    encrypt: (content, password, ...args) =>
      gpg(['--passphrase', password, '--s2k-count=65536', ...args, '--symmetric'], content),
    [Symbol.dispose]() {
      stopAgent();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
