import { listDomainsWith } from '../online/domains.ts';
import type { Store } from '../../../store/database.ts';
import { cardsToAsk, outgoingOf, requestCount, type PendingLookups } from '../../../run/pending-lookups.ts';
import { lookUpAddresses } from './addresses.ts';
import { lookUpCards } from './cards.ts';
import { fetchDetails } from './details.ts';
import { lookUpPasswords } from './passwords.ts';
import { createSession, type Session, type SessionParts } from './session.ts';

/** Asks all that is pending, and gives the reasons for what is still unanswered. */
export async function askService(
  store: Store,
  parts: SessionParts,
  pending: PendingLookups,
): Promise<Session['reasons']> {
  const session = createSession(parts);
  const { audit, service, meter, reasons } = session;
  meter.start('looking-up', requestCount(outgoingOf(pending)));

  await lookUpPasswords(session, [...pending.passwords.values()]);
  await lookUpAddresses(session, pending.addresses);
  await lookUpCards(session, cardsToAsk(pending));
  await fetchDetails(store, session);
  // A sample shows its domains' coverage at once. For a real audit the user asks for the listing.
  if (audit.sample && audit.kind !== 'cards' && !session.stopped)
    await listDomainsWith(store, service, {}).catch(() => undefined);
  audit.sent.probes += service.probesSent();
  return reasons;
}
