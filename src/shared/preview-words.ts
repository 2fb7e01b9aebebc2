// What the preview says before its button is pressed.
import { countedItems, type Preview } from './audits.ts';
import { describeCost } from './cost.ts';
import { counted, listed } from './format.ts';
import { ITEM_KINDS, type ItemKind } from './verdicts.ts';

/** The kinds of item that it holds and that some source will be asked about. */
function checkedKinds({ items, service, corpus, sources }: Preview): ItemKind[] {
  const takesPasswords = corpus !== null || sources.some(({ id }) => id === 'pwned');
  return ITEM_KINDS.filter(
    (kind) => items[kind].toCheck > 0 && (service !== null || (kind === 'password' && takesPasswords)),
  );
}

/** Such as "58 passwords and 2 cards"; empty when no source will be asked about anything. */
export function describeChecked(preview: Preview): string {
  return listed(checkedKinds(preview).map((kind) => countedItems(preview.items[kind].toCheck, kind)));
}

/** The addresses and cards that only an account could check; empty for none. */
export function describeNeedingAccount({ items, service }: Preview): string {
  if (service !== null) return '';
  return listed(
    (['email', 'card'] as const).flatMap((kind) => {
      const count = items[kind].toCheck + items[kind].leftOut;
      return count > 0 ? countedItems(count, kind) : [];
    }),
  );
}

/** A sentence for each source that is asked: who gets what. */
export function describeSending(preview: Preview, isSample: boolean): string[] {
  const { sources, outgoing, corpus, notSentReason } = preview;
  const source = (wanted: string): Preview['sources'][0] | undefined =>
    sources.find(({ id, requests }) => id === wanted && requests > 0);
  const [pwned, service] = [source('pwned'), source('service')];
  const toService = [
    outgoing.passwordPrefixes > 0 && 'the first 10 characters of each password’s hash',
    outgoing.addressHashes > 0 && 'each address’s hash',
    outgoing.cardPrefixes > 0 && 'each card’s first 8 digits',
  ].filter((part) => part !== false);
  const sentences = [
    corpus &&
      `Passwords are looked up in ${corpus.name}, on this computer. ${notSentReason ? 'None is sent.' : 'One found there is not sent.'}`,
    pwned &&
      'Pwned Passwords, a free service, is sent the first 5 characters of each password’s hash, and sees your network address.',
    service &&
      `${isSample ? 'A sandbox on this computer' : `Your exposure service, ${service.location},`} is sent ${listed(toService)}, in ${counted(service.requests, 'request')}.`,
    !isSample && describeCost(preview),
  ];
  return sentences.flatMap((sentence) => sentence || []);
}
