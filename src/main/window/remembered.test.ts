import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fitToDisplays, recall } from './remembered.ts';

const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const DISPLAYS = [box(0, 0, 1440, 900), box(1440, 0, 1920, 1080)];

test.each([
  ['stays where it was', box(100, 50, 800, 600), box(100, 50, 800, 600)],
  ['moves to the display that holds most of it', box(1400, 50, 800, 600), box(1440, 50, 800, 600)],
  ['shrinks to a smaller display', box(-600, -20, 2000, 1200), box(0, 0, 1440, 900)],
  ['is forgotten when its display has gone', box(4000, 0, 800, 600), null],
])('a window %s', (_name, remembered, fitted) => {
  expect(fitToDisplays(remembered, DISPLAYS)).toEqual(fitted);
});

test.each(['', 'null', '{"bounds":', '{"bounds":{"x":"1"},"maximised":1,"zoomLevel":99,"theme":"pink"}'])(
  'a damaged file gives the defaults: %s',
  (content) => {
    const folder = mkdtempSync(join(tmpdir(), 'ea-window-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'window.json'), content);
    expect(recall(folder)).toEqual({ bounds: null, maximised: false, zoomLevel: 0, theme: 'system' });
  },
);
