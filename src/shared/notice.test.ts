import { expect, test } from 'vitest';
import { isRemarkOnFormat, limitsResult } from './notice.ts';

test('what a format leaves out is a remark, but a list without its passwords is a warning', () => {
  const remark = { code: 'export-incomplete', text: 'This export lacks shared items.' };
  const both = [remark, { ...remark, serious: true as const }];
  expect(both.map(isRemarkOnFormat)).toEqual([true, false]);
  expect(both.map(limitsResult)).toEqual([false, true]);
});
