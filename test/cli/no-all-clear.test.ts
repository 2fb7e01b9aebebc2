import { expect, test } from 'vitest';
import { card, logins, vault, verdicts } from '../../src/core/testing/inputs.ts';
import { answeringAll } from './support/servers.ts';
import { NO_ACCOUNT, unwrapped, workbench, type Env, type Workbench } from './support/workbench.ts';

async function expectNothingChecked(w: Workbench, env: Env, reason?: string) {
  const audits = await Promise.all([
    w.json(['vault', w.file('v.json', vault(logins(3)))], { env }),
    w.json(['cards', w.file('c.csv', `id,card_number\nc1,${card(1)}\n`)], { env }),
    w.json(['emails', w.file('e.txt', 'ada@firm.example\n')], { env }),
  ]);
  for (const { status, value, stderr } of audits) {
    expect({ status, audit: value.status }).toEqual({ status: 3, audit: 'incomplete' });
    expect(stderr).toContain('INCOMPLETE');
    expect(value.items.length).toBeGreaterThan(0);
    for (const item of value.items)
      expect(item).toMatchObject({ verdict: 'not-checked', reason: reason ?? expect.any(String) });
  }
}

test('a server that answers 404 to everything proves nothing', async () => {
  const w = await workbench();
  const env = await answeringAll(404, 'text/plain', '');
  await expectNothingChecked(w, env, 'unconfirmed');
  expect((await w.json(['domains', 'firm.example'], { env })).status).toBe(2);
});

test('a server that answers a web page to everything proves nothing', async () => {
  await expectNothingChecked(
    await workbench(),
    await answeringAll(200, 'text/html', '<h1>Guest network</h1>'),
  );
});

test('wrong credentials stop the run at once, and the right ones finish it', async () => {
  const w = await workbench();
  const env = { EXPOSURE_AUDIT_API_SECRET: 'wrong' };
  const refused = await w.run(['vault', w.file('v.json', vault(logins(200)))], { env });
  expect(refused.status).toBe(3);
  expect(unwrapped(refused.stdout)).toMatch(/INCOMPLETE: 200 items .* refused the credentials/);
  expect(w.sandbox.requests.length).toBeLessThan(50);
  expect(await w.json(['resume', 'latest'])).toMatchObject({ status: 0, value: { status: 'complete' } });
});

test('a dead service leaves the audit incomplete', async () => {
  const w = await workbench();
  await w.sandbox.close();
  await expectNothingChecked(w, {}, 'unreachable');
});

test('with no credentials a file gets the local checks, and the rest is not checked', async () => {
  const w = await workbench();
  const path = w.file('v.json', vault([...logins(1), { title: 'Common', password: 'password' }]));
  const { status, value } = await w.json(['vault', path], { env: NO_ACCOUNT });
  expect(status).toBe(3);
  expect(verdicts(value)).toEqual({ 'Site 1': 'not-checked', Common: 'dictionary' });
  expect(value.items[1].findings).toContain('weak');
  expect((await w.run(['show', 'latest'])).stdout).toContain('exposure-audit login');
  expect(w.sandbox.requests).toEqual([]);
});

test('the sandbox cannot finish a real audit', async () => {
  const [real, marked] = [await workbench(), await workbench({ marked: true })];
  await real.run(['vault', real.file('v.json', vault(logins(2))), '--offline']);
  const env = { EXPOSURE_AUDIT_BASE_URL: marked.sandbox.account.baseUrl };
  const { status, value } = await real.json(['resume', 'latest'], { env });
  expect(status).toBe(3);
  expect(Object.values(verdicts(value))).toEqual(['not-checked', 'not-checked']);
});
