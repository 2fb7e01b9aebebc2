import { PROBES, type CardReply, type ExposedCard } from '../client/service.ts';
import type { Answer } from '../../../store/item-writer.ts';
import { isWhole, tailsOf } from '../../../kinds/cards/card-tails.ts';
import type { CardGroup } from '../../../run/pending-lookups.ts';
import { askConfirming404s, type ReplyKind } from './confirmed.ts';
import type { Session } from './session.ts';

const ENDINGS = 10_000;

export async function lookUpCards(session: Session, groups: [string, CardGroup][]): Promise<void> {
  const { service, audit, answers } = session;
  let unreadable: 'bad-reply' | undefined;

  function save(group: CardGroup, reply: CardReply): void {
    const found = matches(group, reply.cards);
    if (!reply.isWhole) unreadable = 'bad-reply';
    answers.write((writer) => {
      for (const [item, answer] of found) writer.answer(item, answer);
      // An entry that could not be read may be any of the prefix's other cards, so those stay pending.
      if (reply.isWhole) writer.answerCardLookup(group.serial);
    }, 1);
  }

  const reason = await askConfirming404s(session, {
    tasks: groups,
    async ask([prefix, group]) {
      audit.sent.cardPrefixes++;
      const reply = session.accept(await service.exposedCards(prefix));
      if (reply) save(group, reply);
      return kindOf(reply);
    },
    notFound: ([, group]) => save(group, { cards: [], isWhole: true }),
    async probe(task) {
      audit.sent.probes++;
      return kindOf(session.accept(await service.exposedCards(task?.[0] ?? PROBES.cardPrefix)));
    },
    probeFirst: false,
  });
  session.reasons.card = reason ?? unreadable;
}

function kindOf(reply: CardReply | null): ReplyKind {
  if (!reply) return '404';
  return reply.isWhole ? 'proof' : 'other';
}

/** Only our own cards come out of this. Other people's are compared and dropped. */
function matches({ items, tails }: CardGroup, exposed: ExposedCard[]): [number, Answer][] {
  const exposuresByTail = new Map<number, string[]>();
  for (const { cardNumber, exposureIds } of exposed) {
    for (const tail of tailsOf(cardNumber))
      exposuresByTail.set(tail, exposuresByTail.get(tail)?.concat(exposureIds) ?? exposureIds);
  }
  // The chance that at least one of the reply's cards ends in any four given digits.
  const coincidence = 1 - (1 - 1 / ENDINGS) ** new Set(exposed.map(({ cardNumber }) => cardNumber)).size;
  const found: [number, Answer][] = [];
  for (const [index, tail] of tails.entries()) {
    const exposureIds = exposuresByTail.get(tail);
    if (!exposureIds) continue;
    const match = isWhole(tail)
      ? { verdict: 'exposed' as const }
      : { verdict: 'possible' as const, coincidence };
    found.push([items[index] as number, { ...match, source: 'service', exposureIds }]);
  }
  return found;
}
