import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { saveAccount } from '../../src/core/secrets/account.ts';
import { openKeychain } from '../../src/core/secrets/keychain.ts';
import type { Account } from '../../src/core/sources/service/client/service.ts';

/** One test's own folders and keychain entries. They outlast a restart of the app. */
export class Workbench {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'ea-')));
  readonly dataFolder = join(this.root, 'data');
  /** The app's temporary folder. */
  readonly tempFolder = join(this.root, 'tmp');
  readonly keychainService = `Exposure Audit test ${randomUUID()}`;
  readonly #files = join(this.root, 'files');

  constructor() {
    mkdirSync(this.tempFolder);
    mkdirSync(this.#files);
  }

  /** A path for one of the user's files, outside the app's folders. */
  path(name: string) {
    return join(this.#files, name);
  }

  /** Writes one of the user's files, and gives its path. */
  file(name: string, content: string | Uint8Array) {
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** The environment for the app and the command line, with nothing of the user's own account or proxy. */
  env(extra: Record<string, string> = {}): Record<string, string> {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(EXPOSURE_AUDIT_|ELECTRON_RUN_AS_NODE$|NODE_OPTIONS$|FORCE_COLOR$)|_proxy$/i.test(name),
    );
    return {
      ...(Object.fromEntries(inherited) as Record<string, string>),
      EXPOSURE_AUDIT_HOME: this.dataFolder,
      EXPOSURE_AUDIT_KEYCHAIN_SERVICE: this.keychainService,
      // Not an address, so a test that names no server of its own cannot reach the real one.
      EXPOSURE_AUDIT_PWNED_URL: 'none',
      EXPOSURE_AUDIT_SITES_URL: 'none',
      // Key files go here, and not among the user's own.
      XDG_CONFIG_HOME: join(this.root, 'configuration'),
      TMPDIR: this.tempFolder,
      TEMP: this.tempFolder,
      TMP: this.tempFolder,
      ...extra,
    };
  }

  /** Starts the data folder as that of someone who has seen the first-run screen. */
  protected saveWelcome() {
    mkdirSync(this.dataFolder, { mode: 0o700 });
    const settings = JSON.stringify({ corpusPath: null, welcomed: true });
    writeFileSync(join(this.dataFolder, 'settings.json'), settings, { mode: 0o600 });
  }

  protected saveAccount(account: Account) {
    return saveAccount(openKeychain(this.env()), account);
  }

  /** The default workspace's, from the test desktop's keychain. */
  async dataKey() {
    const { default: keytar } = await import('keytar');
    return (await keytar.getPassword(this.keychainService, 'data-key')) ?? '';
  }

  async remove() {
    const { default: keytar } = await import('keytar');
    for (const { account } of await keytar.findCredentials(this.keychainService))
      await keytar.deletePassword(this.keychainService, account);
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
