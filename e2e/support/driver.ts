import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { _electron, expect, type ElectronApplication, type Locator, type Page } from '@playwright/test';
import { ensureElectron } from '../../scripts/runtime/electron.js';
import { readIfPresent, ROOT } from '../../scripts/runtime/paths.js';
import type { Account } from '../../src/core/sources/service/client/service.ts';
import type { Role } from '../../src/main/processes/worker-process.ts';
import type { Choices } from '../../src/shared/audits.ts';
import type {
  Bridge,
  CallInput,
  CallName,
  CallOutputs,
  Job,
  MenuCommand,
  Outcome,
} from '../../src/shared/ipc.ts';
import type { AuditKind } from '../../src/shared/verdicts.ts';
import { Workbench } from './workbench.ts';

/** What observer.cjs has seen since the launch. */
interface Observed {
  /** The options of the dialogs shown. */
  dialogs: Record<string, unknown>[];
  /** Paths shown in the file manager. */
  revealed: string[];
  /** Addresses handed to the system's browser. */
  opened: string[];
  notifications: { title: string; body: string }[];
  taskbar: number[];
  /** The app is asking for attention in the taskbar or the Dock. */
  isFlashing: boolean;
}

declare global {
  var observer: Observed & { openAnswers: string[][]; saveAnswers: string[]; clickNotification(): void };
}

type ProcessRole = Role | 'main' | 'page';

export interface LaunchOptions {
  /** Skips the first-run screen. */
  welcomed?: boolean;
  /** Signs in before the first screen is shown. */
  account?: Account;
  env?: Record<string, string>;
  /** Such as files to open. */
  args?: string[];
}

/** Real Electron, on the built app and folders of its own. */
export class App extends Workbench {
  electron!: ElectronApplication;
  /** A new one after each launch. */
  page!: Page;
  /** All that the app, its page and the command line have printed. */
  output = '';
  /** Uncaught errors in the page. */
  pageErrors: string[] = [];
  /** As for most users, and so in the benchmarks. */
  animates = true;
  readonly #ipcRecord = join(this.root, 'ipc.jsonl');
  #running = false;

  constructor() {
    super();
    writeFileSync(this.#ipcRecord, '');
  }

  async launch({ welcomed, account, env, args = [] }: LaunchOptions = {}) {
    // Loading the page again takes a quarter as long as a launch, so these are saved beforehand where they can be.
    const welcomesFirst = welcomed && !existsSync(this.dataFolder);
    const signsInFirst = account && !env?.DBUS_SESSION_BUS_ADDRESS;
    if (welcomesFirst) this.saveWelcome();
    if (signsInFirst) await this.saveAccount(account);

    this.electron = await _electron.launch({
      executablePath: ensureElectron(),
      // A test display has no GPU, and Chromium would try several times to start one.
      args: ['--require', join(import.meta.dirname, 'observer.cjs'), ROOT, '--disable-gpu', ...args],
      env: this.env({ E2E_IPC_RECORD: this.#ipcRecord, ...env }),
      // Playwright would otherwise force the light theme, whatever the app has set.
      colorScheme: null,
    });
    this.#running = true;
    this.electron.on('close', () => (this.#running = false));
    const { stdout, stderr } = this.electron.process();
    for (const stream of [stdout, stderr]) stream?.on('data', (chunk) => (this.output += chunk));
    this.page = await this.electron.firstWindow();
    this.page.on('console', (message) => (this.output += `${message.text()}\n`));
    this.page.on('pageerror', (error) => this.pageErrors.push(error.message));
    if (!this.animates) await this.page.emulateMedia({ reducedMotion: 'reduce' });
    await this.page.waitForURL('exposure-audit://app/**');
    if (account && !signsInFirst) await this.call('signIn', account);
    if (welcomed && !welcomesFirst) await this.call('saveSettings', { welcomed });
    if ((account && !signsInFirst) || (welcomed && !welcomesFirst)) await this.page.reload();
    // The workspace is open once this is answered.
    else if (account || welcomed) await this.call('settings', {});
    return this.page;
  }

  async quit() {
    if (this.#running) await this.electron.close();
  }

  async restart(options?: LaunchOptions) {
    await this.quit();
    return this.launch(options);
  }

  /** Calls main through the page's bridge, and gives the outcome, good or bad. */
  attempt<Name extends CallName>(name: Name, input: CallInput<Name>) {
    return this.page.evaluate(
      ([name, input]) => (window as unknown as { exposureAudit: Bridge }).exposureAudit.call(name, input),
      [name, input] as [never, never],
    ) as Promise<Outcome<CallOutputs[Name]>>;
  }

  /** Calls main through the page's bridge, and fails on a problem. */
  async call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutputs[Name]> {
    const outcome = await this.attempt(name, input);
    if (!outcome.ok) throw new Error(`${name}: ${JSON.stringify(outcome.problem)}`);
    return outcome.value;
  }

  /** Switches without going through the screens, and waits for the new page. */
  async showWorkspace(id: string) {
    const loaded = this.page.waitForEvent('load');
    // The page may be gone before the reply comes.
    await this.attempt('showWorkspace', { id }).catch(() => undefined);
    await loaded;
  }

  /** The next open dialog picks these. With no answer waiting, a dialog is dismissed. */
  async answerOpenDialog(...paths: string[]) {
    await this.electron.evaluate((_, paths) => globalThis.observer.openAnswers.push(paths), paths);
  }

  /** The next save dialog picks this name among the user's files. Gives its path. */
  async answerSaveDialog(name: string) {
    await this.electron.evaluate((_, path) => globalThis.observer.saveAnswers.push(path), this.path(name));
    return this.path(name);
  }

  observed(): Promise<Observed> {
    return this.electron.evaluate(() => JSON.parse(JSON.stringify(globalThis.observer)));
  }

  /** Drags files from outside the window and drops them, as the system would. */
  async drop(files: string[], target: Locator = this.page.locator('body')) {
    const box = (await target.boundingBox())!;
    const devtools = await this.page.context().newCDPSession(this.page);
    const drag = {
      x: box.x + box.width / 2,
      y: box.y + box.height / 2,
      data: { items: [], files, dragOperationsMask: 1 },
    };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await devtools.send('Input.dispatchDragEvent', { type, ...drag });
    await devtools.detach();
  }

  /** Chooses an item of the native menu. Keys pressed through Playwright do not reach its shortcuts. */
  async menu(command: MenuCommand) {
    // A page that is still loading has not begun to listen.
    await this.page.locator('h1').first().waitFor({ state: 'attached' });
    await this.electron.evaluate(
      ({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.click(),
      command,
    );
  }

  /** Every reply and event (named `event`) that main has sent to the page, over all launches. */
  ipcReplies(): { name: string; reply: unknown }[] {
    const lines = readFileSync(this.#ipcRecord, 'utf8').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }

  /** The lines of the diagnostic log, without their times. */
  diagnostics() {
    const lines = readIfPresent(join(this.dataFolder, 'diagnostics.log'))?.split('\n') ?? [];
    return lines.map((line) => line.replace(/^\S+ /, ''));
  }

  async processIds(role: ProcessRole) {
    const running = await this.electron.evaluate(({ app }) => app.getAppMetrics());
    const wanted = { main: 'Browser', page: 'Tab' }[role as string] ?? `Exposure Audit ${role}`;
    return running.filter(({ type, name }) => type === wanted || name === wanted).map(({ pid }) => pid);
  }

  /** Ends one of the app's processes with no warning, as a crash would. */
  async kill(role: ProcessRole) {
    const ids = await this.processIds(role);
    expect(ids).toHaveLength(1);
    const closed = role === 'main' && this.electron.waitForEvent('close');
    process.kill(ids[0]!, 'SIGKILL');
    await closed;
  }

  /** Starts an audit of files, or of the sample, without going through the screens. */
  async startAudit(kind: AuditKind, source: string[] | 'sample', choices: Choices = {}) {
    if (source === 'sample') await this.call('openDraft', { kind, input: { sample: true } });
    else await this.call('openDraft', { kind, input: { files: await this.tokens(source) } });
    return this.call('startDraft', { choices });
  }

  /** Runs an audit to its end without going through the screens, which may need a reload to show it. */
  async audit(kind: AuditKind, source: string[] | 'sample', choices: Choices = {}) {
    const { audit, problem } = await this.ended(await this.startAudit(kind, source, choices));
    if (!audit) throw new Error(`The audit failed: ${JSON.stringify(problem)}`);
    return audit;
  }

  async tokens(paths: string[]) {
    await this.answerOpenDialog(...paths);
    return (await this.call('chooseFiles', { purpose: 'audit' })).map(({ token }) => token);
  }

  /** The job as main last reported it. */
  latest({ jobId }: Job) {
    const jobs = this.ipcReplies().map(({ reply }) => (reply as { job?: Job }).job);
    return jobs.findLast((job) => job?.jobId === jobId)!;
  }

  async ended(job: Job) {
    await expect.poll(() => this.latest(job).state, { timeout: 90_000, intervals: [100] }).toBe('ended');
    return this.latest(job);
  }

  /** Runs the installed command on the same data folder and keychain entries. */
  commandLine(...args: string[]) {
    return this.commandLineReading('', ...args);
  }

  async commandLineReading(input: string, ...args: string[]) {
    const child = spawn(process.execPath, [join(ROOT, 'bin', 'exposure-audit.js'), ...args], {
      env: this.env({ ELECTRON_RUN_AS_NODE: '1' }),
    });
    child.stdin.end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'exit'),
    ]);
    this.output += stdout + stderr;
    return { status: status as number, stdout, stderr };
  }
}
