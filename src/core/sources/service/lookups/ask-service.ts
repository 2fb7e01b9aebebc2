import type { Lookups } from '../../../kinds/lookups.ts';
import { createRequests, type Requests } from '../../requests.ts';
import type { Answers, Reasons, Setup } from '../../source.ts';
import type { Service } from '../client/service.ts';
import { listDomainsWith } from '../online/domains.ts';
import { lookUpAddresses } from './addresses.ts';
import { lookUpCards } from './cards.ts';
import { lookUpPasswords } from './passwords.ts';

export async function askService(
  service: Service,
  { store, sample, options }: Setup,
  lookups: Lookups,
  answers: Answers,
): Promise<Reasons> {
  const requests = createRequests(service, answers, options.concurrency);
  const reasons = {
    password: await lookUpPasswords(requests, lookups.password),
    email: await lookUpAddresses(requests, lookups.email),
    card: await lookUpCards(requests, lookups.card),
  };
  await fetchDetails(requests);
  // A sample shows its domains' coverage at once. For a real audit the user asks for the listing.
  if (sample && lookups.email.length > 0 && !requests.stopped)
    await listDomainsWith(store, service, {}).catch(() => undefined);
  answers.countSent('probes', service.probesSent());
  return reasons;
}

/** Whatever fails here leaves its finding standing, with its details unavailable. */
async function fetchDetails(requests: Requests<Service>): Promise<void> {
  const { client, answers } = requests;
  const missing = answers.missingDetails();
  if (missing.length === 0 || requests.stopped) return;
  answers.meter.start('details', missing.length);
  await requests.queue().run(missing, requests.concurrency, async (id) => {
    answers.countSent('exposureIds');
    const reply = await client.exposure(id);
    answers.meter.advance();
    const record = requests.accept(reply);
    if (record) answers.saveDetails(record, reply.sandbox);
  });
}
