import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import { toProblem } from '../../core/index.ts';
import { CHANNELS } from '../../shared/channels.ts';
import { UserError } from '../../shared/errors.ts';
import type { Outcome } from '../../shared/ipc.ts';
import type { Features } from '../features/features.ts';
import type { Log } from '../log.ts';
import type { AppWindow } from '../window/window.ts';

const SLOW_MS = 1000;

/** The only way in from the renderer. Errors leave as problems, so no error's own text crosses. */
export function openGateway(features: Promise<Features>, window: AppWindow, log: Log): void {
  async function answer(
    event: IpcMainInvokeEvent,
    name: string,
    work: (features: Features) => unknown,
  ): Promise<Outcome<unknown>> {
    const started = performance.now();
    try {
      if (!window.isOwnPage(event.senderFrame))
        throw new UserError('bad-sender', 'The request did not come from the app.', 'Restart the app.');
      const value = await work(await features);
      const milliseconds = performance.now() - started;
      if (milliseconds > SLOW_MS) log.write('call-slow', name, milliseconds);
      return { ok: true, value };
    } catch (error) {
      const problem = toProblem(error);
      const unvouched = problem.code === 'bad-request' || problem.code === 'bad-sender';
      log.write('call-failed', unvouched ? 'unknown' : name, problem.code);
      return { ok: false, problem };
    }
  }

  ipcMain.handle(CHANNELS.call, (event, name: unknown, payload: unknown) =>
    answer(event, String(name), (ready) => ready.call(name, payload)),
  );
  ipcMain.handle(CHANNELS.drop, (event, paths: unknown) =>
    answer(event, 'dropFiles', (ready) => ready.drop(paths)),
  );
}
