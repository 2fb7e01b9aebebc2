import { join } from 'node:path';
import { expect } from '@playwright/test';
import { axeFaults } from './accessibility.ts';
import type { App } from './driver.ts';

/** The second leaves the page 480 by 400, as the smallest window does at 100%. */
const USUAL = { width: 1280, height: 800, zoom: 1 };
const CRAMPED = { width: 960, height: 800, zoom: 2 };

/** The controls of whichever page the app now has, as a user names them. */
export function screenOf(app: App) {
  const button = (name: string | RegExp) => app.page.getByRole('button', { name, exact: true });
  return {
    button,
    field: (name: string) => app.page.getByLabel(name, { exact: true }),
    text: (words: string | RegExp) => app.page.getByText(words).first(),
    row: (name: string | RegExp) => app.page.getByRole('row', { name }),
    tab: (name: string | RegExp) => app.page.getByRole('tab', { name }).click(),
    unfold: (name: string) => app.page.locator('summary').getByText(name, { exact: true }).click(),
    /** One of the parts of a series' Everything tab, or else its first. */
    everything: async (part?: string) => {
      await app.page.getByRole('tab', { name: 'Everything' }).click();
      if (part) await app.page.getByRole('radio', { name: part }).check();
    },
    filter: async (name: string, value: string) => {
      if ((await button('Filters').getAttribute('aria-expanded')) === 'false')
        await button('Filters').click();
      await app.page.getByLabel(name, { exact: true }).selectOption(value);
    },
    choose: async (menu: 'More' | 'Actions', name: string) => {
      await button(menu).click();
      await app.page.getByRole('menuitem', { name }).click();
    },
    answer: () => app.page.getByRole('region', { name: 'Summary' }),
    pane: () => app.page.getByLabel('Details', { exact: true }),
    goTo: (name: string) =>
      app.page.getByRole('navigation').getByRole('button', { name, exact: true }).click(),
    inspect: (name: string) => inspect(app, name),
  };
}

/** Holds what is on screen to axe in both themes, and to a cramped window. E2E_SCREENSHOTS names a folder for pictures. */
async function inspect(app: App, name: string) {
  const { page } = app;
  async function picture(variant: string) {
    const folder = process.env.E2E_SCREENSHOTS;
    if (!folder) return;
    // Playwright's own screenshot crops a zoomed page.
    await app.electron.evaluate(
      async ({ BrowserWindow }, path) => {
        const image = await BrowserWindow.getAllWindows()[0]!.capturePage();
        process.getBuiltinModule('node:fs').writeFileSync(path, image.toPNG());
      },
      join(folder, `${name}-${variant}.png`),
    );
  }

  await expect(page.locator('h1')).toBeVisible();
  if ((await page.evaluate(() => `${innerWidth} ${innerHeight}`)) !== `${USUAL.width} ${USUAL.height}`)
    await resize(app, USUAL);
  async function check(colorScheme: 'light' | 'dark') {
    await settled(app);
    const faults = await axeFaults(page, colorScheme === 'light' ? 'all' : 'colours');
    expect.soft(faults, `${name}, ${colorScheme}`).toEqual([]);
    await picture(colorScheme);
  }
  await page.emulateMedia({ colorScheme: 'light' });
  await check('light');

  await resize(app, CRAMPED);
  const scrollsSideways = await page.evaluate(() =>
    [...document.querySelectorAll('html, main, .modal, .pane')]
      .filter((part) => part.scrollWidth > part.clientWidth + 1)
      .map((part) => `${part.tagName}.${part.className}`),
  );
  expect.soft(scrollsSideways, `${name}, cramped`).toEqual([]);
  await picture('cramped');

  // Together, so that the page is drawn once for both.
  await Promise.all([resize(app, USUAL), page.emulateMedia({ colorScheme: 'dark' })]);
  await check('dark');
  await page.emulateMedia({ colorScheme: 'light' });
}

async function resize(app: App, size: typeof USUAL) {
  await app.electron.evaluate(({ BrowserWindow }, { width, height, zoom }) => {
    const window = BrowserWindow.getAllWindows()[0]!;
    window.setContentSize(width, height);
    window.webContents.setZoomFactor(zoom);
  }, size);
  await expect.poll(() => app.page.evaluate(() => innerWidth)).toBe(size.width / size.zoom);
  await settled(app);
}

/** Two frames have been drawn, and no colour is still changing. */
function settled({ page }: App) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const ending = document.getAnimations().filter(({ effect }) => effect?.getTiming().iterations === 1);
    await Promise.allSettled(ending.map(({ finished }) => finished));
  });
}
