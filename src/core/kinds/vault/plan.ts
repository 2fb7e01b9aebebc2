// Turns a vault's entries into items, in two passes. The first is quick, and gives each item its number and its look-up.
// The second judges the passwords and decides which names may be stored. Until it has run, no item has a name.
import type { Notice } from '../../../shared/notice.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { readAddressLine } from '../../import/addresses/address-line.ts';
import type { AddressValue } from '../../import/addresses/address-list.ts';
import { cardRecord } from '../../import/cards/card-record.ts';
import type { VaultEntry } from '../../import/vault/vault.ts';
import { memoize } from '../../memoize.ts';
import type { AddressLink, StoredEntry } from '../../store/entries.ts';
import { addressItem } from '../addresses/address-item.ts';
import { cardItem } from '../cards/card-item.ts';
import {
  unasked,
  type Batch,
  type Place,
  type Plan,
  type PlannedItem,
  type VaultToPlan,
} from '../parsed-input.ts';
import { judgePasswords, passwordItem, type PasswordUse } from './password-items.ts';
import type { Redaction } from './redaction.ts';
import { entryRedactor } from './stored-entries.ts';

const NOTHING_TO_CHECK: Record<VaultEntry['kind'], Reason> = {
  login: 'blank',
  card: 'no-card',
  note: 'note',
  other: 'not-a-login',
};

export function planVault(
  { entries, notices, today }: VaultToPlan,
  redaction: Redaction,
  plan: Plan,
): { items: PlannedItem[]; secondPass(): Batch } {
  const items: PlannedItem[] = [];
  const uses: PasswordUse[] = [];
  const addresses = addressPlanner(items, redaction, plan, notices);

  for (const [index, entry] of entries.entries()) {
    const place = (part: string): Place => ({
      number: items.length + 1,
      file: 0,
      row: index + 1,
      sheet: entry.sheet,
      line: entry.line,
      label: '',
      key: part,
    });
    const unchecked = (reason: Reason): void => {
      const kind = entry.kind === 'card' ? 'card' : 'password';
      const part = `${kind}.${entry.passwords.length > 0 && reason !== 'trash' ? 'unread' : 0}`;
      items.push({ ...place(part), ...unasked(reason), kind, findings: [], fingerprint: null });
    };
    if (entry.state === 'trashed') {
      unchecked('trash');
      continue;
    }
    entry.passwords.forEach((password, position) => {
      const item = passwordItem(place(`password.${position}`), password, notices);
      items.push(item);
      if (item.lookup) uses.push({ item, entry, password });
    });
    entry.cards.forEach((card, position) =>
      items.push(cardItem(place(`card.${position}`), cardRecord(card, today), plan)),
    );
    if (entry.problem) unchecked(entry.problem);
    else if (entry.passwords.length + entry.cards.length === 0) unchecked(NOTHING_TO_CHECK[entry.kind]);
    addresses.add(entry, index + 1);
  }

  function secondPass(): Batch {
    judgePasswords(uses, plan);
    const stored = entries.map(entryRedactor(redaction, today));
    for (const item of items.filter(({ kind }) => kind !== 'email')) {
      const { title, key } = stored[item.row - 1] as StoredEntry;
      [item.label, item.key] = [title, `${key}/${item.key}`];
    }
    addresses.name();
    const { folderIds } = entries.find((entry) => entry.folderIds) ?? {};
    return { items, entries: stored, links: addresses.links, folderIds };
  }

  return { items, secondPass };
}

interface AddressPlanner {
  links: AddressLink[];
  /** Appends an item for each address when it is first met, and links it to every entry that uses it. */
  add(entry: VaultEntry, row: number): void;
  /** Names each item by its address, unless that would give away a secret of an entry that uses it. */
  name(): void;
}

interface KnownAddress {
  item: PlannedItem;
  value: Extract<AddressValue, { form: 'address' }>;
  isWithheld: boolean;
}

function addressPlanner(
  items: PlannedItem[],
  redaction: Redaction,
  plan: Plan,
  notices: Notice[],
): AddressPlanner {
  const known = new Map<string, KnownAddress>();
  const uses: [KnownAddress, VaultEntry][] = [];
  const links: AddressLink[] = [];
  // A few usernames serve most entries.
  const valuesOf = memoize((name: string) => readAddressLine(name).values);
  return {
    links,
    add(entry, row) {
      for (const name of entry.usernames) {
        for (const value of valuesOf(name)) {
          // A username of 64 hex digits is more likely a token than the hash of an address.
          if (value.form !== 'address') continue;
          const isPassword = redaction.isPassword(value.address) || redaction.isPassword(name);
          let address = known.get(value.address);
          if (!address) {
            const place = { number: items.length + 1, row, sheet: entry.sheet, line: entry.line };
            const item = addressItem(place, value, plan, notices, true);
            if (isPassword && item.lookup) Object.assign(item, unasked('is-password'));
            known.set(value.address, (address = { item, value, isWithheld: false }));
            items.push(item);
          }
          address.isWithheld ||= isPassword;
          uses.push([address, entry]);
          links.push({ row, item: address.item.number });
        }
      }
    },
    name() {
      for (const [address, entry] of uses)
        address.isWithheld ||= redaction.secretsOf(entry).areIn(address.value.address);
      for (const { item, value, isWithheld } of known.values()) {
        const { label, key } = addressItem(item, value, plan, notices, isWithheld);
        Object.assign(item, { label, key });
      }
    },
  };
}
