import type { PendingReason } from '../../../../shared/reasons.ts';
import type { PendingAddress } from '../../../kinds/lookups.ts';
import { ADDRESSES_PER_REQUEST, type Service } from '../client/service.ts';
import type { Requests } from '../../requests.ts';

/** Answers in flight are lost if the process is killed, and this keeps them to 200 addresses. */
const MOST_IN_FLIGHT = 4;

export async function lookUpAddresses(
  requests: Requests<Service>,
  addresses: PendingAddress[],
): Promise<PendingReason | undefined> {
  if (addresses.length === 0) return undefined;
  const { client, answers } = requests;
  const batches = Array.from({ length: Math.ceil(addresses.length / ADDRESSES_PER_REQUEST) }, (_, index) =>
    addresses.slice(index * ADDRESSES_PER_REQUEST, (index + 1) * ADDRESSES_PER_REQUEST),
  );
  let unanswered: PendingReason | undefined;

  const width = Math.min(requests.concurrency, MOST_IN_FLIGHT);
  const queue = requests.queue();
  await queue.run(batches, width, async (batch) => {
    answers.countSent('addressHashes', batch.length);
    const hashes = batch.map(({ hash }) => hash);
    const entries = requests.accept(await client.addressExposures(hashes, answers.range));
    answers.meter.advance();
    for (const address of batch) {
      const exposureIds = entries?.get(address.hash)?.exposureIds;
      if (exposureIds)
        answers.answer(address, exposureIds.length > 0 ? { verdict: 'exposed', exposureIds } : undefined);
    }
    // This endpoint has no 404 in its specification, so one proves nothing.
    if (!entries) unanswered = 'unconfirmed';
    else if (hashes.some((hash) => !entries.has(hash))) unanswered ??= 'no-answer';
  });
  return queue.reason() ?? unanswered;
}
