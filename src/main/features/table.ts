import { clipboard, shell } from 'electron';
import { UserError } from '../../shared/errors.ts';
import type { Handlers } from '../ipc/handlers.ts';
import { inputFiles } from './audit-access.ts';
import type { Context } from './context.ts';

/** The page names rows, and main reads what is stored of them. So the page can put nothing in the clipboard or the browser. */
export function tableHandlers(
  context: Context,
): Pick<Handlers, 'matchList' | 'copyRows' | 'openChangePassword'> {
  const { processes } = context;
  return {
    matchList({ id, list }) {
      const input = inputFiles(context, list);
      const worker = processes.startAuditProcess();
      return worker.perform('matchList', id, input).finally(() => void worker.end());
    },
    async copyRows(input) {
      const { text, count } = await processes.query('rowsAsText', input);
      if (count > 0) await clipboard.writeText(text);
      return count;
    },
    async openChangePassword({ id, row, host }) {
      const url = URL.parse((await processes.query('entry', { id, row })).changePassword?.url ?? '');
      if (url?.host !== host) {
        throw new UserError(
          'no-site',
          'That is not an HTTPS site saved with this entry, or listed for it.',
          'Open the site from your password manager.',
        );
      }
      await shell.openExternal(url.href);
      return null;
    },
  };
}
