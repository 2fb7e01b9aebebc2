import { temporaryKeyring } from '../../src/core/import/containers/testing/gpg.ts';
import { writeCards } from '../inputs/cards.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';
import { cardAudit } from '../support/workloads.ts';

/** A card file that gpg encrypted with its usual settings, against the same file in plain text. */
export const encrypted: Scenario = async (bench) => {
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000));
  using keyring = temporaryKeyring();
  keyring.addKey('bench@example.com', '');
  keyring.gpg(['--recipient', 'bench@example.com', '--encrypt', file.path]);
  await using service = await startService({ data: { cards: file.exposed } });
  const { locked, plain } = await bench.race({
    locked: () =>
      cardAudit(bench, { ...file, path: `${file.path}.gpg` }, service, { GNUPGHOME: keyring.home }),
    plain: () => cardAudit(bench, file, service),
  });

  const work = `${count(file.rows)} cards in a .csv.gpg`;
  return [
    timesBaseline(seconds(work, locked), seconds('the plain file', plain), 1.3),
    atMost(peakMemory(work, locked), 600),
  ];
};
