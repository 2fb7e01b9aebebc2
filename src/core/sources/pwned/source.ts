import type { PendingReason } from '../../../shared/reasons.ts';
import type { PendingPassword } from '../../kinds/lookups.ts';
import { PREFIX_DIGITS } from '../hash-list.ts';
import { exposedIn, readingsByPrefix } from '../passwords.ts';
import { createRequests, type Requests } from '../requests.ts';
import type { Source } from '../source.ts';
import { provesMiss } from '../spread.ts';
import { pwnedUrl } from './address.ts';
import type { RangeClient } from './client.ts';
import { proveServer, type Proof } from './proof.ts';

/** The client's other reasons speak of the exposure service and its account. */
const REASONS: Partial<Record<PendingReason, PendingReason>> = {
  unreachable: 'pwned-unreachable',
  certificate: 'pwned-certificate',
  'sandbox-reply': 'sandbox-reply',
};

function prefixOf({ sha1 }: { sha1: string }): string {
  return sha1.slice(0, PREFIX_DIGITS);
}

export const pwnedSource: Source = {
  id: 'pwned',
  takes: {
    password:
      'Each distinct password was hashed with SHA-1. Pwned Passwords was given the first 5 hex characters, and the padded list that it returned was compared locally with the whole hash.',
  },
  standsAlone: true,
  option: 'pwned',
  isChosen: ({ options, earlier, settings, sample }) =>
    !sample && (options.pwned ?? earlier.pwned ?? settings.pwned),

  forecast({ password }) {
    const requests = new Set(password.flatMap(({ readings }) => readings.map(prefixOf))).size;
    return { outgoing: { pwnedPrefixes: requests, probes: Math.min(1, requests) }, requests };
  },

  async open({ access, options: { concurrency, signal, timing } }) {
    const url = pwnedUrl();
    const { createRangeClient } = await import('./client.ts');
    const client = createRangeClient({ url, concurrency, signal, timing, proxyUrl: access.pwnedProxyUrl });
    return {
      location: url,
      close: () => client.close(),
      ask: async (lookups, answers) => ({
        password: await lookUp(createRequests(client, answers, concurrency), lookups.password),
      }),
    };
  },
};

async function lookUp(
  requests: Requests<RangeClient>,
  passwords: PendingPassword[],
): Promise<PendingReason | undefined> {
  const { client, answers, concurrency } = requests;
  if (passwords.length === 0) return undefined;
  const queue = requests.queue();
  let proof: Proof | undefined;
  let unanswered: PendingReason | undefined;

  await queue.run([proveServer], 1, async (prove) => {
    proof = await prove(async (prefix) => {
      answers.countSent('probes');
      return requests.accept(await client.range(prefix));
    });
  });
  // A server that gave no proof is still asked, since its matches count.
  await queue.run(readingsByPrefix(passwords, prefixOf), concurrency, async ([prefix, readings]) => {
    answers.countSent('pwnedPrefixes');
    const range = requests.accept(await client.range(prefix).finally(() => answers.meter.advance()));
    // Every prefix has a range, so a 404 never means "not listed".
    if (!range) return void (unanswered ??= 'pwned-no-answer');
    const usualSize = proof?.isCredible(range) ? proof.usualSize : undefined;
    for (const reading of readings) {
      const count = range.countOf(reading.sha1);
      if (count > 0) reading.answer(answers, exposedIn(count));
      else if (usualSize && provesMiss(range, reading.sha1, usualSize)) reading.answer(answers);
      else unanswered ??= proof ? 'pwned-partial' : 'pwned-unconfirmed';
    }
  });
  answers.countSent('probes', client.probesSent());
  const reason = queue.reason();
  return reason ? (REASONS[reason] ?? 'pwned-no-answer') : unanswered;
}
