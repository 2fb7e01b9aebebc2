import type { PendingReason } from '../../../shared/reasons.ts';
import type { PendingPassword } from '../../kinds/lookups.ts';
import { PREFIX_DIGITS } from '../hash-list.ts';
import { exposedIn, readingsByPrefix } from '../passwords.ts';
import { createRequests, type Requests } from '../requests.ts';
import type { Source } from '../source.ts';
import { pwnedUrl } from './address.ts';
import type { RangeClient } from './client.ts';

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
    return { outgoing: { pwnedPrefixes: requests }, requests };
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
  const queue = requests.queue();
  let had404 = false;
  await queue.run(readingsByPrefix(passwords, prefixOf), concurrency, async ([prefix, readings]) => {
    answers.countSent('pwnedPrefixes');
    const range = requests.accept(await client.range(prefix).finally(() => answers.meter.advance()));
    // Every prefix has a range, so a 404 never means "not listed".
    if (!range) had404 = true;
    else {
      for (const reading of readings) {
        const count = range.find(reading.sha1);
        reading.answer(answers, count > 0 ? exposedIn(count) : undefined);
      }
    }
  });
  answers.countSent('probes', client.probesSent());
  const reason = queue.reason();
  return reason || had404 ? ((reason && REASONS[reason]) ?? 'pwned-no-answer') : undefined;
}
