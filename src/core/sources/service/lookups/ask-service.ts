import type { Lookups } from '../../../kinds/lookups.ts';
import { createRequests } from '../../requests.ts';
import type { Answers, Reasons, Setup } from '../../source.ts';
import type { Service } from '../client/service.ts';
import { listDomainsWith } from '../online/domains.ts';
import { lookUpAddresses } from './addresses.ts';
import { lookUpCards } from './cards.ts';
import { fetchDetails, maxDetailsFor } from './details.ts';
import { lookUpPasswords } from './passwords.ts';

export async function askService(
  service: Service,
  { store, sample, options }: Setup,
  lookups: Lookups,
  answers: Answers,
): Promise<Reasons> {
  // A request that the limit holds back never leaves.
  const countSent: Answers['countSent'] = (kind, count) => {
    if (service.requestsLeft() > 0) answers.countSent(kind, count);
  };
  const requests = createRequests(service, { ...answers, countSent }, options.concurrency);
  const reasons = {
    password: await lookUpPasswords(requests, lookups.password),
    email: await lookUpAddresses(requests, lookups.email),
    card: await lookUpCards(requests, lookups.card),
  };
  await fetchDetails(requests, maxDetailsFor(lookups.card) || Infinity);
  // A sample shows its domains' coverage at once. For a real audit the user asks for the listing.
  if (sample && lookups.email.length > 0 && !requests.stopped)
    await listDomainsWith(store, service, {}).catch(() => undefined);
  answers.countSent('probes', service.probesSent());
  return { ...reasons, details: requests.stopped === 'request-limit' ? requests.stopped : undefined };
}
