// Loaded into the main process before the app. It answers native dialogs and records what main tells the page and the system.
const { appendFileSync } = require('node:fs');
const { app, dialog, ipcMain, Notification, shell } = require('electron');

// The app would take this file for one that it was asked to open.
process.argv.splice(process.argv.indexOf('--require'), 2);

const observer = {
  openAnswers: [],
  saveAnswers: [],
  dialogs: [],
  revealed: [],
  opened: [],
  notifications: [],
  taskbar: [],
  isFlashing: false,
};
globalThis.observer = observer;

dialog.showOpenDialog = async (_window, options) => {
  observer.dialogs.push(options);
  const filePaths = observer.openAnswers.shift() ?? [];
  return { canceled: filePaths.length === 0, filePaths };
};
dialog.showSaveDialog = async (_window, options) => {
  observer.dialogs.push(options);
  const filePath = observer.saveAnswers.shift() ?? '';
  return { canceled: filePath === '', filePath };
};
shell.showItemInFolder = (path) => observer.revealed.push(path);
shell.openExternal = async (url) => void observer.opened.push(url);
Notification.isSupported = () => true;
Notification.prototype.show = function () {
  observer.notifications.push({ title: this.title, body: this.body });
  observer.clickNotification = () => this.emit('click');
};
app.on('browser-window-created', (_event, window) => {
  window.setProgressBar = (fraction) => observer.taskbar.push(fraction);
  window.flashFrame = (flag) => (observer.isFlashing = flag);
});
if (app.dock) app.dock.bounce = () => (observer.isFlashing = true);

const record = (message) => appendFileSync(process.env.E2E_IPC_RECORD, `${JSON.stringify(message)}\n`);

const handle = ipcMain.handle.bind(ipcMain);
ipcMain.handle = (channel, handler) =>
  handle(channel, async (event, ...args) => {
    const reply = await handler(event, ...args);
    record({ name: channel === 'call' ? args[0] : channel, reply });
    return reply;
  });

app.on('web-contents-created', (_event, contents) => {
  const send = contents.send.bind(contents);
  contents.send = (channel, event) => {
    record({ name: channel, reply: event });
    send(channel, event);
  };
});
