import type { ExposedCard } from '../client/service.ts';
import type { Answer } from '../../../store/item-writer.ts';
import { isWhole, tailsOf } from '../../../kinds/cards/card-tails.ts';
import type { CardGroup } from '../../../run/pending-lookups.ts';
import type { Session } from './session.ts';

const ENDINGS = 10_000;

export async function lookUpCards(session: Session, groups: [string, CardGroup][]): Promise<void> {
  const { service, audit, answers, doubts } = session;

  function save(group: CardGroup, exposed: ExposedCard[]): void {
    const found = matches(group, exposed);
    answers.write((writer) => {
      for (const [item, answer] of found) writer.answer(item, answer);
      writer.answerCardLookup(group.serial);
    }, 1);
  }

  session.reasons.card = await session.each(groups, session.concurrency, async ([prefix, group]) => {
    audit.sent.cardPrefixes++;
    const exposed = session.accept(await service.exposedCards(prefix));
    if (!exposed) return doubts.card.hold(() => save(group, []));
    doubts.card.confirm();
    save(group, exposed);
  });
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
