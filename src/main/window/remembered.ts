import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rectangle } from 'electron';
import type { Settings } from '../../shared/settings.ts';

const FILE = 'window.json';

export interface Remembered {
  bounds: Rectangle | null;
  maximised: boolean;
  zoomLevel: number;
  /** A copy of the setting, which is needed before the database can answer. */
  theme: Settings['theme'];
  /** The ID of the workspace that was shown last. */
  workspace?: string;
}

/** Reads the window's state. It is checked by hand, since loading a schema library would delay the window. */
export function recall(folder: string): Remembered {
  const { bounds, maximised, zoomLevel, theme, workspace } = readObject(join(folder, FILE));
  return {
    bounds: isRectangle(bounds) ? bounds : null,
    maximised: maximised === true,
    zoomLevel: typeof zoomLevel === 'number' && Math.abs(zoomLevel) < 10 ? zoomLevel : 0,
    theme: theme === 'light' || theme === 'dark' ? theme : 'system',
    workspace: typeof workspace === 'string' ? workspace : undefined,
  };
}

export function remember(folder: string, state: Remembered): void {
  const path = join(folder, FILE);
  try {
    writeFileSync(`${path}.new`, JSON.stringify(state), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  } catch {
    // The window then opens at its default size.
  }
}

/** The bounds, moved and shrunk to lie on the display that holds most of them. Null when none holds any. */
export function fitToDisplays(bounds: Rectangle, workAreas: Rectangle[]): Rectangle | null {
  const [area] = workAreas.toSorted((a, b) => overlap(bounds, b) - overlap(bounds, a));
  if (!area || overlap(bounds, area) === 0) return null;
  const width = Math.min(bounds.width, area.width);
  const height = Math.min(bounds.height, area.height);
  return {
    x: Math.min(Math.max(bounds.x, area.x), area.x + area.width - width),
    y: Math.min(Math.max(bounds.y, area.y), area.y + area.height - height),
    width,
    height,
  };
}

function overlap(a: Rectangle, b: Rectangle): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

function readObject(path: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(readFileSync(path, 'utf8')) as object) };
  } catch {
    return {};
  }
}

function isRectangle(value: unknown): value is Rectangle {
  return (
    value instanceof Object &&
    ['x', 'y', 'width', 'height'].every((side) => Number.isInteger(Reflect.get(value, side)))
  );
}
