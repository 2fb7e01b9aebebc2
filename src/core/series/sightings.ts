// Since when each item has needed attention, and what has changed since the audit before.
import { hash } from 'node:crypto';
import type { Sighting } from '../../shared/changes.ts';
import { needsAttention, type Item } from '../../shared/items.ts';
import { isMatch } from '../../shared/verdicts.ts';
import { isAbout } from '../kinds/index.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { ComparedItem, Scope } from '../store/compared-items.ts';
import type { Store } from '../store/database.ts';
import { rowNeedsAttention } from '../store/item-rows.ts';
import { pairAudits } from './compare/compare.ts';
import { hadSameProblem, judgeChange, matched, unchecked } from './compare/judge-change.ts';
import { earlierThan, previousOf } from './history.ts';

type Sightings = (item: number) => Sighting;

/** Null for an item that needs no attention. Nothing is compared until it is asked about one that does. */
export function sightingReader(
  store: Store,
  audit: StoredAudit,
): (item: Pick<Item, 'number' | 'verdict' | 'reason' | 'findings'>) => Sighting | null {
  const read: Partial<Record<Scope, Sightings>> = {};
  return (item) => {
    if (!needsAttention(item)) return null;
    // A card file can have a few matches among a great many expired cards.
    const scope = isAbout(audit.kind, 'card') && isMatch(item.verdict) ? 'matches' : 'notable';
    return (read[scope] ??= sightingsOf(store, audit, scope))(item.number);
  };
}

/** Stores the dates of an audit's matches, which could not be worked out once the audits before it are gone. */
export function keepSightings(store: Store, audit: StoredAudit): void {
  sightingsOf(store, audit, isAbout(audit.kind, 'card') ? 'matches' : 'notable');
}

/** Each audit's are stored, so the next takes one comparison however long the history is. */
function sightingsOf(store: Store, audit: StoredAudit, scope: Scope): Sightings {
  // Newest first, so that what was stored still starts with it after the oldest audits are removed.
  const history = [...earlierThan(store.db, audit), audit].reverse().map(stampOf).join();
  const stored = store.db
    .prepare<[number, string, string], string>(
      'SELECT items FROM sightings WHERE audit = ? AND scope = ? AND instr(history, ?) = 1',
    )
    .pluck()
    .get(audit.number, scope, history);
  const found = stored ? new Map(JSON.parse(stored) as [number, Sighting][]) : follow(store, audit, scope);
  if (!stored && audit.state !== 'running') {
    try {
      (store.writable ?? store.db)
        .prepare('INSERT OR REPLACE INTO sightings SELECT number, ?, ?, ? FROM audits WHERE number = ?')
        .run(scope, history, JSON.stringify([...found]), audit.number);
    } catch {
      // On a full disk, they are worked out again next time.
    }
  }
  return (item) => found.get(item) ?? { firstSeen: audit.startedAt, change: null };
}

/** It changes when an audit is resumed. */
function stampOf({ id, state, totals }: StoredAudit): string {
  return hash('sha256', JSON.stringify([id, state, totals]), 'base64url').slice(0, 8);
}

/** Judges each item against the last audit that checked it. */
function follow(store: Store, audit: StoredAudit, scope: Scope): Map<number, Sighting> {
  const { db } = store;
  const found = new Map<number, Sighting>();
  let wanted = (item: ComparedItem): boolean => (scope === 'matches' ? matched : rowNeedsAttention)(item);
  for (let earlier = previousOf(db, audit); earlier; earlier = previousOf(db, earlier)) {
    const { pairs, basis } = pairAudits(db, earlier, audit, scope);
    const unsettled = new Set<number>();
    let ofEarlier: Sightings | undefined;
    for (const [before, after] of pairs) {
      if (!after || !wanted(after)) continue;
      const goesOn = before && hadSameProblem(before, after, basis);
      found.set(after.number, {
        firstSeen: goesOn
          ? (ofEarlier ??= sightingsOf(store, earlier, scope))(before.number).firstSeen
          : audit.startedAt,
        // A password can be fixed by one that has a finding of its own, and what is left to do is then new.
        change:
          before && !matched(after) && after.findings & ~before.findings
            ? 'new'
            : (judgeChange([before, after], basis)?.change ?? 'unknown'),
      });
      if (before && !goesOn && unchecked(before)) unsettled.add(after.number);
    }
    if (unsettled.size === 0) break;
    wanted = ({ number }) => unsettled.has(number);
  }
  return found;
}
