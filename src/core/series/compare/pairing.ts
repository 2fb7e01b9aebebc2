import type { AuditKind } from '../../../shared/verdicts.ts';
import type { ComparedItem } from '../../store/compared-items.ts';

/** Items that give the same text are the same item. Nothing is paired by an empty or missing one. */
type Identity = (item: ComparedItem) => string | null;

/** Null unless every part is there. */
function all(...parts: (string | null)[]): string | null {
  return parts.every(Boolean) ? parts.join('\0') : null;
}

function byColumn(column: 'label' | 'reference'): Identity {
  return (item) => item[column];
}

const merchantIds: Identity = ({ label, reference }) =>
  label || reference ? `${label}\0${reference}` : null;

/** Surest first. An unchanged secret is paired before any other, so that a reordering cannot look like a fix. */
const ROUNDS: Record<AuditKind, Identity[]> = {
  vault: [
    ({ key, fingerprint }) => all(key, fingerprint),
    ({ kind, names, fingerprint }) => all(kind, names, fingerprint),
    ({ key }) => key,
    ({ kind, names }) => all(kind, names),
  ],
  emails: [({ key }) => key],
  cards: [
    (item) => all(merchantIds(item), item.fingerprint),
    ({ label, fingerprint }) => all(label, fingerprint),
    (item) => all(merchantIds(item), item.last4),
    ({ label, last4 }) => all(label, last4),
    ({ fingerprint }) => fingerprint,
  ],
};

export type Pair = [before: ComparedItem | undefined, after: ComparedItem | undefined];

/** Every item of either side is in exactly one pair. `idColumns` come last, and pair a card with the one that replaced it. */
export function pairItems(
  kind: AuditKind,
  before: ComparedItem[],
  after: ComparedItem[],
  idColumns: ('label' | 'reference')[],
): Pair[] {
  const pairs: Pair[] = [];
  let [oldItems, newItems] = [before, after];
  for (const identityOf of [...ROUNDS[kind], ...idColumns.map(byColumn)]) {
    // Reversed, so that equal items are paired in their files' order.
    const waiting = Map.groupBy(oldItems.toReversed(), identityOf);
    const paired = new Set<ComparedItem>();
    newItems = newItems.filter((item) => {
      const identity = identityOf(item);
      const partner = identity ? waiting.get(identity)?.pop() : undefined;
      if (!partner) return true;
      paired.add(partner);
      pairs.push([partner, item]);
      return false;
    });
    oldItems = oldItems.filter((item) => !paired.has(item));
  }
  for (const item of oldItems) pairs.push([item, undefined]);
  for (const item of newItems) pairs.push([undefined, item]);
  return pairs;
}
