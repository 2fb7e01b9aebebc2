import type { PendingReason } from '../../../../shared/reasons.ts';
import { chunks } from '../../../chunks.ts';
import type { PendingAddress } from '../../../kinds/lookups.ts';
import { ServiceFailure } from '../../http/api.ts';
import type { Requests } from '../../requests.ts';
import { ADDRESSES_PER_REQUEST, type Service } from '../client/service.ts';

/** Answers in flight are lost if the process is killed, and this keeps them to 200 addresses. */
const MOST_IN_FLIGHT = 4;

/** Asks for the exposures' details too, which costs no further request. */
export async function lookUpAddresses(
  requests: Requests<Service>,
  addresses: PendingAddress[],
): Promise<PendingReason | undefined> {
  if (addresses.length === 0) return undefined;
  const { client, answers } = requests;
  // In order of hash, so that the order tells nothing of the file.
  const sorted = addresses.toSorted((first, second) => (first.hash < second.hash ? -1 : 1));
  const batches = chunks(sorted, ADDRESSES_PER_REQUEST);
  const queue = requests.queue();
  const described = new Set<string>();
  let unanswered: PendingReason | undefined;

  async function ask(batch: PendingAddress[], includeExposureDetails: boolean): Promise<void> {
    answers.countSent('addressHashes', batch.length);
    const hashes = batch.map(({ hash }) => hash);
    const reply = await client.addressExposures(hashes, { ...answers.range, includeExposureDetails });
    const entries = requests.accept(reply);
    for (const address of batch) {
      const entry = entries?.get(address.hash);
      // This endpoint has no 404 in its specification, so one proves nothing.
      if (!entry) {
        unanswered ??= entries ? 'no-answer' : 'unconfirmed';
        continue;
      }
      const { exposureIds, exposures = [] } = entry;
      answers.answer(address, exposureIds.length > 0 ? { verdict: 'exposed', exposureIds } : undefined);
      for (const record of exposures.filter(({ id }) => !described.has(id))) {
        described.add(record.id);
        answers.saveDetails(record, reply.sandbox);
      }
    }
  }

  /** Halves a batch whose reply is too large. One address that still is gets its exposures' IDs alone. */
  async function askHalving(batch: PendingAddress[]): Promise<void> {
    try {
      await ask(batch, true);
    } catch (error) {
      if (!(error instanceof ServiceFailure) || error.reason !== 'too-large') throw error;
      if (batch.length === 1) return ask(batch, false);
      const middle = Math.ceil(batch.length / 2);
      await queue.run([batch.slice(0, middle), batch.slice(middle)], 1, askHalving);
    }
  }

  await queue.run(batches, Math.min(requests.concurrency, MOST_IN_FLIGHT), async (batch) => {
    await askHalving(batch);
    answers.meter.advance();
  });
  return queue.reason() ?? unanswered;
}
