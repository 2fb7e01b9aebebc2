import { app, BrowserWindow, nativeTheme, screen, type Session, type WebFrameMain } from 'electron';
import { resourcePath } from '../../core/index.ts';
import { CHANNELS } from '../../shared/channels.ts';
import type { AppEvent } from '../../shared/ipc.ts';
import type { Settings } from '../../shared/settings.ts';
import { builtPath } from '../built-path.ts';
import type { Log } from '../log.ts';
import { APP_ORIGIN, partOf } from './addresses.ts';
import { addContextMenu } from './context-menu.ts';
import { recoverFromCrashes } from './recovery.ts';
import { fitToDisplays, recall, remember, type Remembered } from './remembered.ts';

const DEFAULT_SIZE = { width: 1280, height: 840 };
/** The page's own background, which shows until it has painted. */
const BACKGROUND = { light: '#f9fafb', dark: '#111318' };

/** The app's one window. On macOS it can be closed while the app runs on, and is then opened again when needed. */
export interface AppWindow {
  /** Null while it is closed. */
  current(): BrowserWindow | null;
  bringForward(): BrowserWindow;
  send(event: AppEvent): void;
  isOwnPage(frame: WebFrameMain | null): boolean;
  /** Called when the page is closed, reloaded or lost in a crash. */
  onPageGone(listener: () => void): void;
  setTheme(theme: Settings['theme']): void;
  /** Notes which workspace to open next time. */
  rememberWorkspace(id: string): void;
}

/** The window as one workspace has it. While another is shown, `send` sends nothing. */
export interface WorkspaceWindow extends AppWindow {
  showsWorkspace(): boolean;
}

export function openWindow(session: Session, folder: string, log: Log): AppWindow {
  const state = recall(folder);
  const pageGoneListeners: (() => void)[] = [];
  nativeTheme.themeSource = state.theme;

  function open(): BrowserWindow {
    const opened = createWindow(session, state);
    const pageGone = (): void => pageGoneListeners.forEach((listener) => listener());
    opened.on('close', () => {
      state.bounds = opened.getNormalBounds();
      state.maximised = opened.isMaximized();
      state.zoomLevel = opened.webContents.getZoomLevel();
      remember(folder, state);
    });
    opened.on('closed', pageGone);
    opened.webContents.on('did-navigate', pageGone).on('render-process-gone', pageGone);
    addContextMenu(opened);
    recoverFromCrashes(opened, log);
    return opened;
  }

  let window = open();
  const current = (): BrowserWindow | null => (window.isDestroyed() ? null : window);

  function bringForward(): BrowserWindow {
    window = current() ?? open();
    if (window.isMinimized()) window.restore();
    window.show();
    return window;
  }

  app.on('activate', bringForward);
  nativeTheme.on('updated', () => current()?.setBackgroundColor(background()));
  return {
    current,
    bringForward,
    send(event) {
      const contents = current()?.webContents;
      if (contents && !contents.isDestroyed() && !contents.isCrashed()) contents.send(CHANNELS.event, event);
    },
    isOwnPage: (frame) =>
      frame !== null && frame === current()?.webContents.mainFrame && partOf(frame.url) === 'app',
    onPageGone: (listener) => void pageGoneListeners.push(listener),
    rememberWorkspace(id) {
      if (id === state.workspace) return;
      state.workspace = id;
      remember(folder, state);
    },
    setTheme(theme) {
      if (theme === state.theme) return;
      nativeTheme.themeSource = state.theme = theme;
      remember(folder, state);
    },
  };
}

function createWindow(session: Session, state: Remembered): BrowserWindow {
  const workAreas = screen.getAllDisplays().map(({ workArea }) => workArea);
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    ...((state.bounds && fitToDisplays(state.bounds, workAreas)) ?? {
      width: Math.min(DEFAULT_SIZE.width, width),
      height: Math.min(DEFAULT_SIZE.height, height),
    }),
    minWidth: 480,
    minHeight: 400,
    title: app.name,
    icon: resourcePath('icons', '256x256.png'),
    backgroundColor: background(),
    webPreferences: {
      session,
      preload: builtPath('preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      webgl: false,
      devTools: !app.isPackaged,
    },
  });
  if (state.maximised) window.maximize();
  window.webContents.once('did-navigate', () => window.webContents.setZoomLevel(state.zoomLevel));
  // A load fails when the window is closed first, or by a crash, which has its own recovery.
  window.loadURL(`${APP_ORIGIN}/index.html`).catch(() => undefined);
  return window;
}

function background(): string {
  return nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light;
}
