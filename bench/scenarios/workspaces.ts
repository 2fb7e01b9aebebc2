import assert from 'node:assert/strict';
import { openEngine } from '../../src/core/engine.ts';
import { listWorkspaces, openKeyStores } from '../../src/core/index.ts';
import { logins, vault } from '../../src/core/testing/inputs.ts';
import { createWorkspace } from '../../src/core/workspaces/manage.ts';
import { summariseWorkspace } from '../../src/core/workspaces/summary.ts';
import { unlockEach, unlockWorkspace } from '../../src/core/workspaces/unlock.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost } from '../support/results.ts';

const LOGINS = 200;
const OPEN = 40;

/** The whole command, from its start, with every workspace under a key of its own. */
export const workspaces: Scenario = async (bench) => {
  const total = bench.size(50);
  const home = bench.app.dataFolder;
  const stores = openKeyStores(bench.env());
  const entries = logins(LOGINS).map((login, index) =>
    index < OPEN ? { ...login, password: 'password' } : login,
  );
  const path = bench.app.file('staff.json', vault(entries));
  await bench.command(['settings']);
  for (let number = 1; number <= total; number++) {
    const { folder } = await createWorkspace(home, `Client ${number}`);
    const { databaseKey, dataKey } = await unlockWorkspace(stores, folder);
    using engine = openEngine(folder, databaseKey);
    const draft = await engine.open({ kind: 'vault', files: [{ path }] }, { account: null, dataKey });
    await draft.run({ offline: true });
  }
  const { command } = await bench.race({ command: () => bench.command(['overview', '--all-workspaces']) });
  const all = listWorkspaces(home).slice(1);
  const keys = await unlockEach(stores, all);
  for (const { id, folder } of all)
    assert.equal(summariseWorkspace(folder, keys.get(id)?.databaseKey)?.open, OPEN);
  const name = `Listing ${total} workspaces of ${LOGINS} logins, as a whole command`;
  return [atMost({ name, value: command.seconds * 1000, unit: 'ms' }, 1000)];
};
