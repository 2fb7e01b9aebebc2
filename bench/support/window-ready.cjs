// Loaded into Electron's main process. Once the page has painted what BENCH_READY_WHEN selects, it prints the time and quits.
const { app } = require('electron');

// The app would take this file for one that it was asked to open.
process.argv.splice(process.argv.indexOf('--require'), 2);

const painted = `new Promise(function check(resolve) {
  const there = document.querySelector(${JSON.stringify(process.env.BENCH_READY_WHEN)});
  requestAnimationFrame(() => (there ? resolve() : check(resolve)));
})`;

app.once('browser-window-created', (_event, { webContents }) => {
  webContents.once('dom-ready', async () => {
    await webContents.executeJavaScript(painted);
    process.stdout.write(`ready at ${Date.now()}\n`, () => app.quit());
  });
});
setTimeout(() => app.exit(1), 120_000).unref();
