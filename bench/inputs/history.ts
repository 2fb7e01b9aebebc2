import type { Access } from '../../src/core/engine-api.ts';
import type { Bench } from '../support/bench.ts';
import { auditMillionCards } from '../support/workloads.ts';
import { startSandbox } from '../../src/sandbox/server.ts';
import { distinctLogins, exposedPasswords } from './logins.ts';
import { writeBitwarden } from './vaults.ts';

const SERIES = 50;
const AUDITS_EACH = 10;
const ENTRIES_EACH = 200;

/**
 * Fills the data folder with 50 series and 500 audits: a million cards, and vaults of 200 entries that are audited and
 * then re-checked. Each vault shares a tenth of its passwords with the next. Gives the folder's size in words.
 */
export async function writeHistory(bench: Bench): Promise<string> {
  const cards = await auditMillionCards(bench);
  const vaults = Math.max(2, bench.size(SERIES) - 1);
  const logins = distinctLogins(vaults * ENTRIES_EACH);
  const sandbox = await startSandbox({ marked: false, data: { passwords: exposedPasswords(logins) } });
  const access: Access = {
    account: sandbox.account,
    dataKey: { hex: bench.env().EXPOSURE_AUDIT_DATA_KEY ?? '', lasting: true },
  };
  const engine = bench.openEngine();
  try {
    for (let vault = 0; vault < vaults; vault++) {
      const own = logins.slice(vault * ENTRIES_EACH, (vault + 1) * ENTRIES_EACH).map((login, index) => {
        const shared = index % 10 === 5 ? logins[(vault + 1) * ENTRIES_EACH + index + 1] : undefined;
        return { ...login, password: (shared ?? login).password };
      });
      const files = [{ path: writeBitwarden(bench.path('vault.json'), own) }];
      const draft = await engine.open({ kind: 'vault', files }, access);
      const { id } = await draft.run({
        series: `Vault ${vault + 1}`,
        keep: true,
        skip: ['emails'],
        concurrency: 64,
      });
      for (let audit = 1; audit < AUDITS_EACH; audit++) await engine.recheck(id, access, { concurrency: 64 });
    }
    // The card series has one audit, so the others make up the number.
    for (let audit = 1; audit < AUDITS_EACH; audit++) await engine.recheck('latest', access);
    return `${vaults + 1} series, ${engine.queries.listAudits({}).length} audits and ${cards.toLocaleString('en')} cards`;
  } finally {
    engine.close();
    await sandbox.close();
  }
}
