import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';

/** Electron has no menu of its own for text fields and selections. */
export function addContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText, editFlags }) => {
    if (!isEditable && !selectionText) return;
    const copy: MenuItemConstructorOptions = { role: 'copy', enabled: editFlags.canCopy };
    const editing: MenuItemConstructorOptions[] = [
      { role: 'cut', enabled: editFlags.canCut },
      copy,
      { role: 'paste', enabled: editFlags.canPaste },
      { type: 'separator' },
      { role: 'selectAll' },
    ];
    Menu.buildFromTemplate(isEditable ? editing : [copy]).popup({ window });
  });
}
