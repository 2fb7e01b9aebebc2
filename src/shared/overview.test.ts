import { expect, test } from 'vitest';
import { describeOverview } from './overview.ts';

const NONE = { password: 0, email: 0, card: 0 };
const series = (
  changes: {
    urgent?: number;
    notChecked?: number;
    missed?: number;
    demo?: boolean;
    incomplete?: boolean;
  } = {},
) => {
  const { urgent = 0, notChecked = 0, missed = notChecked, demo = false, incomplete = false } = changes;
  return { demo, notChecked, missed, incomplete, ranges: [], open: { urgent, high: 0, medium: 0, low: 0 } };
};

test('the overview leads with what is exposed, and leaves demos out beside real series', () => {
  expect(
    describeOverview({
      exposed: { ...NONE, password: 6, card: 1 },
      answered: ['password', 'card'],
      series: [series({ urgent: 9, notChecked: 1 }), series({ urgent: 50, demo: true })],
    }),
  ).toEqual({
    answer: '6 passwords and 1 card are exposed.',
    detail: '9 tasks are open, 9 of them to fix now. 1 item was not checked, and may be exposed.',
  });
});

test.for([
  [{}, 'None of the passwords that were checked is known to be exposed.'],
  [{ notChecked: 2 }, '2 items were not checked, and may be exposed.'],
  [{ notChecked: 2, missed: 0 }, 'None of the passwords that were checked is known to be exposed.'],
  [{ incomplete: true }, 'An audit is incomplete.'],
  [{ urgent: 2 }, '2 tasks are open, 2 of them to fix now.'],
] as const)('with nothing exposed and %o, it leads with "%s"', ([changes, answer]) => {
  expect(describeOverview({ exposed: NONE, answered: ['password'], series: [series(changes)] }).answer).toBe(
    answer,
  );
});

test('it says so when no source has answered', () => {
  expect(describeOverview({ exposed: NONE, answered: [], series: [series({ notChecked: 3 })] })).toEqual({
    answer: 'Nothing has been checked for exposure yet.',
    detail: '3 items were not checked, and may be exposed.',
  });
});
