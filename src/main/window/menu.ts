import { app, Menu, shell, type MenuItemConstructorOptions } from 'electron';
import { resourcePath } from '../../core/index.ts';
import type { MenuCommand } from '../../shared/ipc.ts';
import type { Log } from '../log.ts';
import type { AppWindow } from './window.ts';

type Item = MenuItemConstructorOptions;

const SEPARATOR: Item = { type: 'separator' };

export function installMenu(window: AppWindow, log: Log): void {
  const onMac = (...items: Item[]): Item[] => (process.platform === 'darwin' ? items : []);
  const elsewhere = (...items: Item[]): Item[] => (process.platform === 'darwin' ? [] : items);
  const item = (command: MenuCommand, label: string, keys: string): Item => ({
    id: command,
    label,
    accelerator: `CmdOrCtrl+${keys}`,
    click() {
      window.bringForward();
      window.send({ type: 'menu', command });
    },
  });
  const settings = item('settings', '&Settings…', ',');

  const application: Item[] = [
    { role: 'about' },
    SEPARATOR,
    settings,
    SEPARATOR,
    { role: 'hide' },
    { role: 'hideOthers' },
    { role: 'unhide' },
    SEPARATOR,
    { role: 'quit' },
  ];
  const file: Item[] = [
    item('new', '&New audit', 'N'),
    item('open-file', '&Open a file…', 'O'),
    SEPARATOR,
    item('report', '&Report…', 'P'),
    item('verify', 'Verify an evidence &pack…', 'Shift+P'),
    SEPARATOR,
    ...onMac({ role: 'close' }),
    ...elsewhere(settings, SEPARATOR, { role: 'quit' }),
  ];
  const edit: Item[] = [
    { role: 'undo' },
    { role: 'redo' },
    SEPARATOR,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
    SEPARATOR,
    item('find', '&Find', 'F'),
  ];
  const view: Item[] = [
    item('overview', '&Overview', 'Shift+H'),
    item('activity', '&Activity log', '4'),
    SEPARATOR,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    // The role's own shortcut needs Shift on most keyboards.
    { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
    { role: 'zoomOut' },
    SEPARATOR,
    { role: 'togglefullscreen' },
  ];
  const help: Item[] = [
    item('help', '&Guides', '/'),
    { label: 'Show the diagnostic &log', click: () => shell.showItemInFolder(log.path) },
    ...elsewhere(SEPARATOR, { role: 'about' }),
  ];

  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    copyright: 'Exposure Audit contributors. MIT licence.',
    iconPath: resourcePath('icons', '128x128.png'),
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onMac({ label: app.name, submenu: application }),
      { label: '&File', submenu: file },
      { label: '&Edit', submenu: edit },
      { label: '&View', submenu: view },
      ...onMac({ role: 'windowMenu' }),
      { label: '&Help', role: 'help', submenu: help },
    ]),
  );
}
