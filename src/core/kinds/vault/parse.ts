import type { Notice } from '../../../shared/notice.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { readAddressLine } from '../../import/addresses/address-line.ts';
import type { AddressValue } from '../../import/addresses/address-list.ts';
import { cardRecord } from '../../import/cards/card-record.ts';
import { leftOutNotice } from '../../import/left-out.ts';
import type { SourceFile } from '../../import/source-file.ts';
import { openVault } from '../../import/vault/open-vault.ts';
import { vaultEntry, type Vault, type VaultEntry, type VaultOptions } from '../../import/vault/vault.ts';
import { WITHHELD } from '../../scrub.ts';
import type { AddressLink, StoredEntry } from '../../store/entries.ts';
import { addressItem } from '../addresses/address-item.ts';
import { cardItem } from '../cards/card-item.ts';
import {
  unasked,
  type Batch,
  type ParsedInput,
  type Place,
  type Plan,
  type PlannedItem,
} from '../parsed-input.ts';
import { passwordPlanner } from './password-items.ts';
import { storedEntries } from './stored-entries.ts';
import { redactionFor, type Redaction } from './redaction.ts';

const NOTHING_TO_CHECK: Record<VaultEntry['kind'], Reason> = {
  login: 'blank',
  card: 'no-card',
  note: 'note',
  other: 'not-a-login',
};

export async function parseVault(file: SourceFile, options: VaultOptions, today: Date): Promise<ParsedInput> {
  const vault = await openVault(file, options);
  const { entries, formatId, formatName, encrypted, columns, notices, leftOut = [] } = vault;
  const redaction = redactionFor(entries);
  const secrets = redaction.secretsOf(vaultEntry({}));
  for (const part of [...entries, ...leftOut])
    if (part.sheet && secrets.areIn(part.sheet)) part.sheet = WITHHELD;
  return {
    kind: 'vault',
    identity: vault.identity,
    isIdentityShared: vault.isIdentityShared,
    columns: columns ?? null,
    batches: (plan) => [planVault(vault, redaction, plan, today)],
    files: () => [{ formatId, formatName, entries: entries.length, plaintext: !encrypted }],
    notices: () => [...leftOut.map(leftOutNotice), ...notices],
  };
}

function planVault({ entries, notices }: Vault, redaction: Redaction, plan: Plan, today: Date): Batch {
  const passwordItem = passwordPlanner(entries, plan, notices);
  const stored = storedEntries(entries, redaction, today);
  const items: PlannedItem[] = [];
  const addresses = addressPlanner(items, redaction, plan, notices);

  for (const [index, { row, title, key }] of stored.entries()) {
    const entry = entries[index] as VaultEntry;
    const place = (part: string): Place => ({
      number: items.length + 1,
      file: 0,
      row,
      sheet: entry.sheet,
      line: entry.line,
      label: title,
      key: `${key}/${part}`,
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
    entry.passwords.forEach((password, position) =>
      items.push(passwordItem(place(`password.${position}`), entry, password)),
    );
    entry.cards.forEach((card, position) =>
      items.push(cardItem(place(`card.${position}`), cardRecord(card, today), plan)),
    );
    if (entry.problem) unchecked(entry.problem);
    else if (entry.passwords.length + entry.cards.length === 0) unchecked(NOTHING_TO_CHECK[entry.kind]);
    addresses.add(entry, row);
  }
  const { folderIds } = entries.find((entry) => entry.folderIds) ?? {};
  return { items, entries: stored, links: addresses.links, folderIds };
}

/** Appends an item for each address when it is first met, and links it to every entry that uses it. */
function addressPlanner(
  items: PlannedItem[],
  redaction: Redaction,
  plan: Plan,
  notices: Notice[],
): { links: AddressLink[]; add(entry: VaultEntry, row: StoredEntry['row']): void } {
  const known = new Map<string, PlannedItem>();
  const links: AddressLink[] = [];
  // A few usernames serve most entries.
  const valuesByName = new Map<string, AddressValue[]>();
  function valuesOf(name: string): AddressValue[] {
    const values = valuesByName.get(name) ?? readAddressLine(name).values;
    valuesByName.set(name, values);
    return values;
  }
  return {
    links,
    add(entry, row) {
      const secrets = redaction.secretsOf(entry);
      for (const [name, value] of entry.usernames.flatMap((text) =>
        valuesOf(text).map((one) => [text, one] as const),
      )) {
        // A username of 64 hex digits is more likely a token than the hash of an address.
        if (value.form !== 'address') continue;
        const isPassword = redaction.isPassword(value.address) || redaction.isPassword(name);
        const withheld = isPassword || secrets.areIn(value.address);
        let item = known.get(value.address);
        if (!item) {
          item = addressItem(
            { number: items.length + 1, row, sheet: entry.sheet, line: entry.line },
            value,
            plan,
            notices,
            withheld,
          );
          if (isPassword && item.lookup) Object.assign(item, unasked('is-password'));
          known.set(value.address, item);
          items.push(item);
        } else if (withheld) {
          const { label, key } = addressItem(item, value, plan, notices, true);
          Object.assign(item, { label, key });
        }
        links.push({ row, item: item.number });
      }
    },
  };
}
