import { expect, test } from 'vitest';
import { logins, vault } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench } from './support/workbench.ts';

test('--max-requests stops an audit that resume finishes, and status counts the requests', async () => {
  const w = await workbench();
  const args = ['vault', w.file('v.json', vault(logins(20))), '--keep', '--max-requests', '10'];
  expect(unwrapped((await w.run([...args, '--dry-run'])).stdout)).toMatch(
    /at most 22 requests. The audit will stop at your limit of 10/,
  );
  expect(await w.json(args)).toMatchObject({ status: 3, value: { stopReason: 'request-limit' } });
  expect((await w.run(['resume', 'latest', '--max-requests', '5'])).status).toBe(3);
  expect(w.sandbox.requests).toHaveLength(15);
  expect((await w.run(['resume', 'latest'])).status).toBe(0);
  expect((await w.run(['recheck', 'latest', '--max-requests', '5'])).status).toBe(3);
  expect((await w.json(['status'])).value.requestsThisMonth).toBe(w.sandbox.requests.length);
});
