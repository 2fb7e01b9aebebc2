import type { Preview } from './audits.ts';
import { counted, formatCount } from './format.ts';

/** What the service, which is paid by the request, will be sent beyond the look-ups. Empty when it is sent nothing. */
export function describeCost({ sources, outgoing, maxRequests }: Preview): string {
  const lookups = sources.find(({ id }) => id === 'service')?.requests ?? 0;
  if (lookups === 0) return '';
  const most = lookups + outgoing.probes + outgoing.exposureIds;
  const extras = [
    outgoing.probes > 0 && 'probes',
    outgoing.exposureIds > 0 && "the details of cards' exposures",
  ].filter(Boolean);
  const total =
    extras.length > 0
      ? `With ${extras.join(' and ')}, the service gets at most ${counted(most, 'request')}`
      : "Exposures' details come with the look-ups, and the service gets no other request";
  if (maxRequests === null) return `${total}, apart from retries.`;
  const stop = maxRequests < lookups ? 'will' : 'may';
  return maxRequests < most
    ? `${total}. The audit ${stop} stop at your limit of ${formatCount(maxRequests)}, and can be finished later.`
    : `${total}. Retries stop at your limit of ${formatCount(maxRequests)}.`;
}
