import { sum } from '../../../../shared/totals.ts';
import type { CardGroup } from '../../../kinds/lookups.ts';
import type { Requests } from '../../requests.ts';
import type { Service } from '../client/service.ts';

const DETAILS_PER_CARD = 20;
const MAX_DETAILS = 500;

/**
 * A card's reply names its exposures, and each then costs a request. The service sets no bound on them, so the run
 * does, and the preview can state it.
 */
export function maxDetailsFor(groups: CardGroup[]): number {
  return Math.min(MAX_DETAILS, DETAILS_PER_CARD * sum(groups.map(({ items }) => items.length)));
}

/** Fetches up to `limit` of the details that the audit lacks. A failure leaves the match standing without them. */
export async function fetchDetails(requests: Requests<Service>, limit: number): Promise<void> {
  const { client, answers } = requests;
  const missing = (await answers.missingDetails()).slice(0, limit);
  if (missing.length === 0 || requests.stopped) return;
  answers.meter.start('details', missing.length);
  await requests.queue().run(missing, requests.concurrency, async (id) => {
    answers.countSent('exposureIds');
    const reply = await client.exposure(id);
    answers.meter.advance();
    const record = requests.accept(reply);
    if (record) answers.saveDetails(record, reply.sandbox);
    else answers.markWithdrawn(id);
  });
}
