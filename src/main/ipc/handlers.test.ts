import { expect, test } from 'vitest';
import { mergeHandlers } from './handlers.ts';

test('a call that two features claim is a fault at start-up', () => {
  expect(() => mergeHandlers({ jobs: () => [] }, { discardDraft: () => null }, { jobs: () => [] })).toThrow(
    'Two features',
  );
});
