// The activity log's chain in a manifest, and what two manifests show of it.
import type { PackHistory } from '../../../shared/reports.ts';
import type { Chain } from '../../../shared/activity.ts';
import type { Manifest } from './manifest.ts';

/** The first release reads no manifest over 64 KB, which this many leave room for. */
const MOST_EARLIER = 600;

/** `packs` ends with the one being made. */
export function chainForManifest(packs: Chain[]): Manifest['activity'] {
  const own = packs.at(-1);
  const listed = packs.slice(-1 - MOST_EARLIER, -1);
  return (
    own && {
      ...own,
      earlier: Object.fromEntries(listed.map(({ events, head }) => [events, head])),
      listedFrom: listed.length < packs.length - 1 ? (listed[0]?.events ?? 0) : 0,
    }
  );
}

/** A manifest is null when its pack fails verification. */
export function compareChains(earlier: Manifest | null, later: Manifest | null): PackHistory {
  const unknown = (why: string): PackHistory => ({
    result: 'unknown',
    text: `Whether history was rewritten cannot be shown: ${why}.`,
  });
  if (!later) return unknown('this pack fails verification');
  if (!earlier) return unknown('the earlier pack fails verification');
  if (earlier.signer.fingerprint !== later.signer.fingerprint)
    return unknown('the packs have different signers');
  const [before, after] = [earlier.activity, later.activity];
  if (!before || !after)
    return unknown(
      `${before ? 'this' : 'the earlier'} pack was made by a release that put no activity log in it, so verify each pack on its own`,
    );
  if (before.events > after.events && before.earlier[after.events] === after.head)
    return unknown('the pack given as the earlier one is the later, so give them the other way round');
  if (before.events < after.listedFrom) return unknown('too many packs were made between the two');
  const head = before.events === after.events ? after.head : after.earlier[before.events];
  return head === before.head
    ? {
        result: 'unchanged',
        text: `The activity log is unchanged up to event ${before.events}, where the earlier pack's ended.`,
      }
    : {
        result: 'rewritten',
        text: "The activity log does not carry on from the earlier pack's. It was rewritten, restored from an older backup, or is another one.",
      };
}
