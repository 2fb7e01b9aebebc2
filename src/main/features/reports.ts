import { dayOf } from '../../shared/days.ts';
import { periodFileName } from '../../shared/reports.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';
import { saveDialog, saveInFolder } from './dialogs.ts';

type ReportCall =
  | 'controls'
  | 'previewReport'
  | 'saveReport'
  | 'savePeriodPack'
  | 'savePeriodReport'
  | 'saveHandouts'
  | 'savePersonHandouts'
  | 'saveActionList'
  | 'saveChanges'
  | 'saveActivity'
  | 'verifyPack';

export function reportHandlers({
  files,
  pages,
  processes: { background },
  secrets,
  window,
}: Context): Pick<Handlers, ReportCall> {
  const save = saveDialog(window, files);
  return {
    controls: (options) => background('controls', options),
    previewReport: async (options) => ({ url: pages.publishReport(await background('reportHtml', options)) }),
    saveReport: async ({ format, ...options }) =>
      save(await background('reportFileName', options.id, format), async (target) =>
        background('writeReport', options, format, target, (await secrets.current()).dataKey),
      ),
    savePeriodPack: (options) =>
      save(periodFileName(options, 'pack'), async (target) =>
        background('writePeriodPack', options, target, (await secrets.current()).dataKey),
      ),
    savePeriodReport: (options) =>
      save(periodFileName(options, 'pdf'), (target) => background('writePeriodReport', options, target)),
    saveHandouts: async (options) =>
      saveInFolder(window, files, await background('reportFileName', options.id, 'handouts'), (target) =>
        background('writeHandouts', options, target),
      ),
    savePersonHandouts: ({ person }) =>
      saveInFolder(window, files, `exposure-audit-handout-${dayOf(new Date())}`, (target) =>
        background('writePersonHandouts', person, target),
      ),
    saveActionList: async ({ id, onlyNew }) =>
      save(await background('reportFileName', id, onlyNew ? 'new-matches' : 'actions'), (target) =>
        background('writeActionList', id, target, { onlyNew }),
      ),
    saveChanges: async (list) =>
      save(await background('reportFileName', list.newId, 'changes'), (target) =>
        background('writeChanges', list, target),
      ),
    saveActivity: () => save('activity-log.csv', (target) => background('writeActivityLog', target)),
    verifyPack: ({ file, pin, earlier }) =>
      background('verifyPack', files.pathOf(file), pin, earlier && files.pathOf(earlier)),
  };
}
