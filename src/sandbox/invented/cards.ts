import type { ExposedCard } from '../../core/sources/service/client/service.ts';
import { luhnCheckDigit } from '../../shared/card-numbers.ts';
import { pick, type Random, randomText, seededRandom } from '../random.ts';
import { exposureId } from './exposures.ts';

/** The first digits of numbers that gateways publish for testing. Repeats weight the mix of brands. */
// oxfmt-ignore
export const SAMPLE_PREFIXES = [
  '42424242', '42424242', '42424242', '40000566', '40000566', '40128888',
  '55555555', '55555555', '52008282', '22230031', '37828224', '60111111',
];

const EXPOSED_SAMPLE_CARDS = 23;

export function inventCardNumber(random: Random, prefix: string): string {
  const length = /^3[47]/.test(prefix) ? 15 : 16;
  const body = prefix + randomText(random, '0123456789', length - prefix.length - 1);
  return body + luhnCheckDigit(body);
}

function inventCards(random: Random, prefixes: string[], count: number): ExposedCard[] {
  const [skimmer, tickets, dump] = [exposureId('skimmer'), exposureId('tickets'), exposureId('cardDump')];
  const histories = [[skimmer], [skimmer], [skimmer, dump], [tickets], [dump]];
  return Array.from({ length: count }, () => ({
    cardNumber: inventCardNumber(random, pick(random, prefixes)),
    exposureIds: pick(random, histories),
  }));
}

/** The exposed cards that the sample merchant holds. */
export function exposedSampleCards(): ExposedCard[] {
  return inventCards(seededRandom(1), SAMPLE_PREFIXES, EXPOSED_SAMPLE_CARDS);
}

/** Other people's cards, which the sandbox returns under any prefix. Always the same for one prefix. */
export function otherCards(prefix: string, count: number): ExposedCard[] {
  return inventCards(seededRandom(Number(prefix)), [prefix], count);
}
