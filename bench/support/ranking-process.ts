// Groups similar passwords and ranks a saved audit, several times over. Prints the seconds that each took.
import assert from 'node:assert/strict';
import { similarGroups } from '../../src/core/kinds/vault/checks/similar.ts';
import { openEngine } from '../../src/core/engine.ts';
import { databaseKeyOf } from '../../src/core/secrets/keys.ts';
import { everydayLogins } from '../inputs/logins.ts';

const ROUNDS = 5;
const [folder = '', entries = ''] = process.argv.slice(2);
const passwords = everydayLogins(Number(entries)).map(({ password }) => password);

const times = Array.from({ length: ROUNDS }, () => {
  // A new engine each time, so that nothing is ranked already.
  const engine = openEngine(folder, databaseKeyOf(process.env.EXPOSURE_AUDIT_DATA_KEY ?? ''));
  const started = performance.now();
  const groups = similarGroups(passwords);
  const rows = engine.results.rows('latest');
  const seconds = (performance.now() - started) / 1000;
  engine.close();
  assert.ok(groups.size > 0);
  assert.equal(rows.length, passwords.length);
  return seconds;
});
console.log(JSON.stringify(times));
