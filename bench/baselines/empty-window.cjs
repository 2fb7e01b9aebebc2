const { app, BrowserWindow } = require('electron');

void app.whenReady().then(() => new BrowserWindow().loadURL('data:text/html,<body></body>'));
