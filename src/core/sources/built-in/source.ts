import type { Source } from '../source.ts';

/** The list is of plain text, so a password is compared with it as it is read, and its look-up carries the result. */
export const builtInSource: Source = {
  id: 'built-in',
  takes: {
    password:
      'Passwords were compared with a built-in list of common ones, which alone never gives “not found”.',
  },
  matchesOnly: true,
  isChosen: () => true,
  open: async () => ({
    location: null,
    async ask({ password: passwords }, answers) {
      for (const password of passwords)
        if (password.common) answers.answer(password, { verdict: 'dictionary' });
      return {};
    },
  }),
};
