import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import type axe from 'axe-core';

const SOURCE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** A theme changes only colours, so the other rules need to run in just one. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** Each style of text, with all that is painted behind it, whose contrast axe has measured and passed. */
const legible = new Set<string>();

/** What axe finds wrong with the page. It is loaded once into each, since that takes longer than most checks. */
export async function axeFaults(page: Page, rules: 'all' | 'colours') {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${SOURCE};undefined`);
  const { faults, passed } = await page.evaluate(runAxe, {
    runOnly: rules === 'colours' ? COLOUR_RULES : undefined,
    known: [...legible].join('\n'),
  });
  for (const style of passed) legible.add(style);
  return faults;
}

/** Runs in the page. Contrast takes most of axe's time, so it is measured only for text in a style not yet `known`. */
async function runAxe({ runOnly, known }: { runOnly?: string[]; known: string }) {
  const BARE = 'rgba(0, 0, 0, 0) none 1 normal';
  const paints = new Map<Element, string>();
  function paintOf(element: Element) {
    if (!paints.has(element)) {
      const { backgroundColor, backgroundImage, opacity, mixBlendMode } = getComputedStyle(element);
      paints.set(element, [backgroundColor, backgroundImage, opacity, mixBlendMode].join(' '));
    }
    return paints.get(element);
  }
  function styleOf(element: Element) {
    const layers: Element[] = [];
    for (let layer: Element | null = element; layer; layer = layer.parentElement) layers.push(layer);
    const { x, y, width, height } = element.getBoundingClientRect();
    const others = document
      .elementsFromPoint(x + width / 2, y + height / 2)
      .filter((at) => !layers.includes(at));
    const { color, webkitTextFillColor, webkitTextStroke, textShadow, fontSize, fontWeight } =
      getComputedStyle(element);
    const behind = [layers, others].map((some) => some.map(paintOf).filter((paint) => paint !== BARE));
    return [color, webkitTextFillColor, webkitTextStroke, textShadow, fontSize, fontWeight, ...behind].join(
      '|',
    );
  }
  const hasText = (element: Element) =>
    element.matches('input, select, textarea') ||
    [...element.childNodes].some((child) => child instanceof Text && child.data.trim());

  const skipped = new Set(known.split('\n'));
  const texts = [...document.querySelectorAll('*')].filter(hasText);
  const styles = new Map(texts.map((element) => [element, styleOf(element)]));
  for (const [element, style] of styles) element.toggleAttribute('data-measure', !skipped.has(style));

  const inPage = Reflect.get(window, 'axe') as typeof axe;
  inPage.configure({ noHtml: true, rules: [{ id: 'color-contrast', selector: '[data-measure]' }] });
  const { violations, passes } = await inPage.run(document, {
    ...(runOnly && { runOnly }),
    // The report's frame runs no script, axe's included.
    iframes: false,
    selectors: false,
    elementRef: true,
  });
  for (const element of texts) element.removeAttribute('data-measure');

  // Hidden text passes without being measured, and text may have been restyled meanwhile.
  paints.clear();
  const measured = (passes.find(({ id }) => id === 'color-contrast')?.nodes ?? [])
    .filter(({ any }) => any[0]?.data?.contrastRatio)
    .map(({ element }) => element!);
  return {
    faults: violations.flatMap(({ id, nodes }) =>
      nodes.map(({ element }) => `${id}: ${element?.outerHTML.slice(0, 300)}`),
    ),
    passed: [...new Set(measured.map(styleOf).filter((style, at) => style === styles.get(measured[at]!)))],
  };
}
