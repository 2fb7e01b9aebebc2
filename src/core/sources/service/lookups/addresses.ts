import type { PendingReason } from '../../../../shared/reasons.ts';
import { ADDRESSES_PER_REQUEST } from '../client/service.ts';
import type { Session } from './session.ts';

/** A kill then repeats at most 200 addresses. */
const MOST_IN_FLIGHT = 4;

export async function lookUpAddresses(session: Session, addresses: Map<string, number[]>): Promise<void> {
  if (addresses.size === 0) return;
  const { service, audit, answers, meter } = session;
  const hashes = [...addresses.keys()];
  const batches = Array.from({ length: Math.ceil(hashes.length / ADDRESSES_PER_REQUEST) }, (_, index) =>
    hashes.slice(index * ADDRESSES_PER_REQUEST, (index + 1) * ADDRESSES_PER_REQUEST),
  );
  let unanswered: PendingReason | undefined;

  const width = Math.min(session.concurrency, MOST_IN_FLIGHT);
  const queue = session.queue();
  await queue.run(batches, width, async (batch) => {
    audit.sent.addressHashes += batch.length;
    const entries = session.accept(await service.addressExposures(batch, audit.range));
    meter.advance();
    answers.write((writer) => {
      for (const hash of batch) {
        const exposureIds = entries?.get(hash)?.exposureIds;
        if (!exposureIds) continue;
        const verdict = exposureIds.length > 0 ? 'exposed' : 'not-found';
        for (const item of addresses.get(hash) ?? [])
          writer.answer(item, { verdict, source: 'service', exposureIds });
      }
    }, ADDRESSES_PER_REQUEST);
    // This endpoint has no 404 in its specification, so one proves nothing.
    if (!entries) unanswered = 'unconfirmed';
    else if (batch.some((hash) => !entries.has(hash))) unanswered ??= 'no-answer';
  });
  session.reasons.email = queue.reason() ?? unanswered;
}
