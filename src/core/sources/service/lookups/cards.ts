import type { PendingReason } from '../../../../shared/reasons.ts';
import { PROBES, type CardReply, type ExposedCard, type Service } from '../client/service.ts';
import { isWhole, tailsOf, type CardGroup, type Match } from '../../../kinds/lookups.ts';
import { askConfirming404s, type ReplyKind } from './confirmed.ts';
import type { Requests } from '../../requests.ts';

const ENDINGS = 10_000;

export async function lookUpCards(
  requests: Requests<Service>,
  groups: CardGroup[],
): Promise<PendingReason | undefined> {
  const { client, answers } = requests;
  let unreadable: 'bad-reply' | undefined;

  function save(group: CardGroup, reply: CardReply): void {
    // The chance that at least one of the reply's cards ends in any four given digits.
    const coincidence =
      1 - (1 - 1 / ENDINGS) ** new Set(reply.cards.map(({ cardNumber }) => cardNumber)).size;
    for (const [item, match] of matches(group, reply.cards, coincidence))
      answers.matchItem(group, item, match);
    const truncated = group.tails.filter((tail) => !isWhole(tail)).length;
    // An entry that could not be read may be any of the prefix's other cards, so those stay pending.
    if (reply.isWhole) answers.answer(group, undefined, coincidence * truncated);
    else unreadable = 'bad-reply';
  }

  const reason = await askConfirming404s(requests, {
    // In order of prefix, so that the order tells nothing of the file.
    tasks: groups.toSorted((first, second) => (first.prefix < second.prefix ? -1 : 1)),
    async ask(group) {
      answers.countSent('cardPrefixes');
      const reply = requests.accept(await client.exposedCards(group.prefix));
      if (reply) save(group, reply);
      return kindOf(reply);
    },
    notFound: (group) => save(group, { cards: [], isWhole: true }),
    async probe(task) {
      answers.countSent('probes');
      return kindOf(requests.accept(await client.exposedCards(task?.prefix ?? PROBES.cardPrefix)));
    },
    probeFirst: false,
  });
  return reason ?? unreadable;
}

function kindOf(reply: CardReply | null): ReplyKind {
  if (!reply) return '404';
  return reply.isWhole ? 'proof' : 'other';
}

/** Gives matches only for the audit's own cards. Other people's are compared and dropped. */
function matches(
  { items, tails }: CardGroup,
  exposed: ExposedCard[],
  coincidence: number,
): [number, Match][] {
  const exposuresByTail = new Map<number, string[]>();
  for (const { cardNumber, exposureIds } of exposed) {
    for (const tail of tailsOf(cardNumber))
      exposuresByTail.set(tail, exposuresByTail.get(tail)?.concat(exposureIds) ?? exposureIds);
  }
  const found: [number, Match][] = [];
  for (const [index, tail] of tails.entries()) {
    const exposureIds = exposuresByTail.get(tail);
    if (!exposureIds) continue;
    const match = isWhole(tail)
      ? { verdict: 'exposed' as const }
      : { verdict: 'possible' as const, coincidence };
    found.push([items[index] as number, { ...match, exposureIds }]);
  }
  return found;
}
