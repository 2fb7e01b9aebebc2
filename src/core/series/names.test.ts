import { expect, test } from 'vitest';
import { seriesNameFor } from './names.ts';

test.each([
  ['bitwarden_export_20260301120000.json', 'bitwarden export'],
  ['company-2026-Q3.kdbx', 'company'],
  ['Cards December (2).xlsx', 'cards'],
  ['cards-jan26.csv', 'cards'],
  ['marketing.csv', 'marketing'],
  ['2026-03.csv', 'unnamed'],
])('%s starts a series called "%s"', (name, series) => {
  expect(seriesNameFor(name)).toBe(series);
});
