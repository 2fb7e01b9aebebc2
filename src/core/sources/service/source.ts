import type { Source } from '../source.ts';
import { normaliseBaseUrl } from './client/base-url.ts';
import { ADDRESSES_PER_REQUEST, type Account } from './client/service.ts';
import { expectedProbes } from './lookups/confirmed.ts';
import { maxDetailsFor } from './lookups/details.ts';
import { passwordPrefix } from './lookups/passwords.ts';
import { openService } from './open-service.ts';

export const serviceSource: Source = {
  id: 'service',
  takes: {
    password:
      'Each distinct password was hashed with SHA-256. The service was given the first 10 hex characters, and its candidates were compared locally with the whole hash.',
    email:
      'Each address was trimmed, lower-cased and hashed with SHA-256, and the service was asked about the hash.',
    card: 'The service was given the first 8 digits of each card, and its candidates were compared locally. A card held as its first 8 and last 4 digits can be a possible match at most.',
  },
  missingReason: 'no-credentials',
  isChosen: ({ access }) => access.account !== null,

  forecast({ password, email, card }, { options }) {
    const passwordPrefixes = new Set(password.flatMap(({ readings }) => readings.map(passwordPrefix))).size;
    const outgoing = { passwordPrefixes, addressHashes: email.length, cardPrefixes: card.length };
    return {
      outgoing: {
        ...outgoing,
        probes: expectedProbes(outgoing, options.concurrency),
        exposureIds: maxDetailsFor(card),
      },
      requests: passwordPrefixes + Math.ceil(email.length / ADDRESSES_PER_REQUEST) + card.length,
    };
  },

  async open(setup) {
    const { account, proxyUrl } = setup.access as { account: Account; proxyUrl?: string };
    const { concurrency, signal, timing, maxRequests, onRequest } = setup.options;
    const { askService } = await import('./lookups/ask-service.ts');
    const service = await openService(setup.store, account, {
      concurrency,
      proxyUrl,
      signal,
      timing,
      maxRequests,
      onRequest,
    });
    return {
      location: normaliseBaseUrl(account.baseUrl),
      ask: (lookups, answers) => askService(service, setup, lookups, answers),
      close: () => service.close(),
    };
  },
};
