import { app, Notification, powerSaveBlocker } from 'electron';
import type { Job } from '../../shared/ipc.ts';
import type { AppWindow, WorkspaceWindow } from './window.ts';

const LONG_AUDIT_MS = 10_000;
export const NO_PROGRESS = -1;
/** Electron takes any value over 1 to mean that the total is unknown. */
const UNKNOWN_PROGRESS = 2;

/**
 * Tells the system of jobs: progress in the taskbar, no sleep meanwhile, and an alert when a long one ends
 * unwatched.
 */
export function jobSignals(
  window: WorkspaceWindow,
  sendToAnyPage: AppWindow['send'],
): (job: Job, running: Job[]) => void {
  const startedAt = new Map<string, number>();
  // A notification that is collected no longer reports its click.
  const shown = new Set<Notification>();
  let keptAwake: number | undefined;
  // Windows shows notifications only for the ID that the installer gave the app's shortcut.
  if (process.platform === 'win32' && app.isPackaged) app.setAppUserModelId('app.exposure-audit');

  function keepAwake(wanted: boolean): void {
    if (wanted) keptAwake ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (keptAwake !== undefined) {
      powerSaveBlocker.stop(keptAwake);
      keptAwake = undefined;
    }
  }

  /** An unsigned app on macOS, or one with no shortcut on Windows, may show no notification, and is not always told. */
  function askForAttention(): void {
    const current = window.current();
    if (app.dock) app.dock.bounce('critical');
    else current?.once('focus', () => current.flashFrame(false)).flashFrame(true);
  }

  function notify(job: Job): void {
    const notification = new Notification(endingWords(job));
    shown.add(notification);
    notification.on('close', () => shown.delete(notification));
    notification.on('failed', () => shown.delete(notification));
    notification.on('click', () => {
      window.bringForward();
      if (job.audit) window.send({ type: 'show-audit', id: job.audit.id });
      else if (job.rechecks) window.send({ type: 'menu', command: 'overview' });
    });
    notification.show();
  }

  return (job, running) => {
    if (window.showsWorkspace()) window.current()?.setProgressBar(fractionDone(running));
    keepAwake(running.length > 0);
    const started = startedAt.get(job.jobId) ?? Date.now();
    if (job.state !== 'ended') return void startedAt.set(job.jobId, started);
    startedAt.delete(job.jobId);
    const wanted = job.rechecks
      ? hasNews(job)
      : Date.now() - started >= LONG_AUDIT_MS && job.audit?.stopReason !== 'cancelled';
    if (!wanted || !(window.showsWorkspace() || job.rechecks)) return;
    if (!window.showsWorkspace()) sendToAnyPage({ type: 'news-elsewhere' });
    if (window.current()?.isFocused()) return;
    askForAttention();
    if (Notification.isSupported()) notify(job);
  };
}

function hasNews({ rechecks = [], problem }: Job): boolean {
  return (
    problem !== null || rechecks.some((recheck) => recheck.new.length > 0 || recheck.status === 'incomplete')
  );
}

function fractionDone(running: Job[]): number {
  if (running.length === 0) return NO_PROGRESS;
  const fractions = running.flatMap(({ progress: { done, total } }) => (total ? [done / total] : []));
  return fractions.length > 0 ? Math.min(1, ...fractions) : UNKNOWN_PROGRESS;
}

/** A notification has no name and no result: the system keeps it, and shows it on a locked screen. */
function endingWords({ audit, demo, rechecks }: Job): { title: string; body: string } {
  if (rechecks) return { title: 'A re-check needs your attention', body: 'Open Exposure Audit to see why.' };
  const subject = demo ? 'The demo audit' : 'The audit';
  return audit?.status === 'complete'
    ? { title: `${subject} has finished`, body: 'Open Exposure Audit to see the result.' }
    : { title: `${subject} stopped before it finished`, body: 'Open Exposure Audit to see why.' };
}
