import type { Contents } from './copies.ts';

const offering = (...names: string[]): [string, boolean][] => names.map((name) => [`${name}.example`, true]);

/** What the samples' invented sites offer, since no public list knows them. */
export const SAMPLE_DIRECTORIES: Pick<Contents, '2fa' | 'passkeys'> = {
  '2fa': offering('harbourline', 'cartcroft', 'mailheron', 'tallybrook', 'snapgrid', 'rotaleaf'),
  passkeys: offering('harbourline', 'codecove', 'signgate'),
};
