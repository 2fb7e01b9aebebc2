import type { Sandbox, SandboxOptions } from '../src/sandbox/server.ts';
import { expect, test, type App } from './support/app.ts';
import { expectWhole, halfWay, LONG_VAULT, slowingService } from './support/half-way.ts';

async function auditHalfWay(app: App, service: (options: SandboxOptions) => Promise<Sandbox>) {
  const sandbox = await slowingService(service);
  await app.launch({ welcomed: true, account: sandbox.account });
  const job = await app.startAudit('vault', [app.file('vault.csv', LONG_VAULT)]);
  await halfWay(sandbox);
  await expect.poll(() => app.latest(job).progress.auditId).not.toBeNull();
  return { sandbox, job, id: app.latest(job).progress.auditId! };
}

async function expectFinishable(app: App, sandbox: Sandbox, stopReason: string) {
  const [audit, ...others] = await app.call('listAudits', {});
  expect(others).toEqual([]);
  expect(audit).toMatchObject({ status: 'incomplete', running: false, finishWith: 'sealed', stopReason });
  expect(audit!.totals.items.password['not-checked']).toBeGreaterThan(0);
  sandbox.setLatency(0);
  expectWhole(sandbox, (await app.ended(await app.call('resumeAudit', { id: audit!.id }))).audit);
}

test('quitting saves a running audit, to be finished after a restart', async ({ app, service }) => {
  const { sandbox } = await auditHalfWay(app, service);
  await app.restart();
  await expectFinishable(app, sandbox, 'cancelled');
});

test('a killed audit process is reported, and its audit can be finished at once', async ({
  app,
  service,
}) => {
  const { sandbox, job } = await auditHalfWay(app, service);
  await app.kill('audit');
  expect(await app.ended(job)).toMatchObject({
    problem: { code: 'process-died' },
    audit: { status: 'incomplete' },
  });
  await expectFinishable(app, sandbox, 'interrupted');
});

test('a killed app takes its audit process with it, and the audit can be finished', async ({
  app,
  service,
}) => {
  const { sandbox } = await auditHalfWay(app, service);
  await app.kill('main');
  await app.launch();
  await expect.poll(async () => (await app.call('listAudits', {}))[0]?.running).toBe(false);
  await expectFinishable(app, sandbox, 'interrupted');
});

test('a crashed page comes back, and the audit carries on meanwhile', async ({ app, service }) => {
  const { sandbox, job } = await auditHalfWay(app, service);
  await app.kill('page');
  await expect.poll(() => app.diagnostics().join()).toContain('renderer-died');
  // Playwright lets go of a crashed page for good, so the new one is reached through main.
  const inPage = (code: string) =>
    app.electron.evaluate(({ webContents }, code) => {
      const contents = webContents.getAllWebContents()[0]!;
      return contents.isCrashed() ? undefined : contents.executeJavaScript(code);
    }, code);
  await expect.poll(() => inPage('document.body.innerText')).toContain('vault.csv');
  sandbox.setLatency(0);
  expectWhole(sandbox, (await app.ended(job)).audit);
});

test('the app and the command line share a data folder, and never run one audit together', async ({
  app,
  service,
}) => {
  const { sandbox, job, id } = await auditHalfWay(app, service);
  const [listed, second] = await Promise.all([
    app.commandLine('list', '--json'),
    app.commandLine('resume', id),
  ]);
  expect(JSON.parse(listed.stdout).audits).toMatchObject([{ id, status: 'incomplete' }]);
  expect(second).toMatchObject({ status: 2, stderr: expect.stringMatching(/running/) });

  await app.call('cancelJob', { jobId: job.jobId });
  expect(await app.ended(job)).toMatchObject({ problem: null, audit: { stopReason: 'cancelled' } });
  sandbox.setLatency(0);
  // With the credentials and the data key that the app put in the keychain.
  expect((await app.commandLine('resume', id)).status).toBe(1);
  expectWhole(sandbox, await app.call('audit', { id }));
});

test('worker processes end and are replaced as they should', async ({ app }) => {
  const page = await app.launch({ welcomed: true });

  await test.step('plaintext dies with its process: when a draft is discarded, the page reloads or the audit ends', async () => {
    const files = await app.tokens([app.file('staff.txt', 'someone@corp.example')]);
    const endings = [
      () => app.call('discardDraft', {}),
      () => page.reload(),
      async () => app.ended(await app.call('startDraft', { choices: {} })),
    ];
    for (const end of endings) {
      await app.call('openDraft', { kind: 'emails', input: { files } });
      expect(await app.processIds('audit')).toHaveLength(1);
      await end();
      await expect.poll(() => app.processIds('audit')).toEqual([]);
    }
  });

  await test.step('a killed query process is replaced', async () => {
    await app.kill('queries');
    await expect.poll(() => app.diagnostics().join()).toContain('process-died queries');
    expect(await app.call('settings', {})).toMatchObject({ welcomed: true });
  });
});
