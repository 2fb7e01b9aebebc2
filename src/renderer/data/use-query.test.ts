import { setTimeout } from 'node:timers/promises';
import { QueryObserver } from '@tanstack/react-query';
import { expect, onTestFinished, test } from 'vitest';
import { LIVE, queryClient, refreshQueries } from './use-query.ts';

test('a refresh that another overtakes still ends with the new answer', async () => {
  let stored = 'before';
  const queryKey = [LIVE, 'rows'];
  const shown = new QueryObserver(queryClient, { queryKey, queryFn: () => setTimeout(20, stored) });
  onTestFinished(shown.subscribe(() => {}));
  await expect.poll(() => queryClient.getQueryData(queryKey)).toBe('before');

  stored = 'after';
  const first = refreshQueries();
  await setTimeout(0);
  void refreshQueries();
  await first;
  expect(queryClient.getQueryData(queryKey)).toBe('after');
});
