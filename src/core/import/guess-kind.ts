// Tells a vault from cards or addresses. It only chooses the reader, which then accounts for every row by itself.
import { UserError } from '../../shared/errors.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { findAddressColumns, findAddressHeader, isNameInAddressList } from './addresses/address-columns.ts';
import { readAddressLine } from './addresses/address-line.ts';
import { findCardHeader } from './cards/card-header.ts';
import { holdsCards, holdsOtherNumbers, profileColumns, type Column } from './cards/column-profile.ts';
import { openCardTables } from './cards/open-card-tables.ts';
import { splitPastedText } from './cards/pasted-text.ts';
import { unpack } from './containers/unpack.ts';
import { LIMITS } from './limits.ts';
import { sniff } from './sniff.ts';
import type { SourceFile } from './source-file.ts';
import { normaliseHeader, rowsBelow } from './table/header.ts';
import { openTables } from './table/open-table.ts';
import type { Table, TableRow } from './table/table.ts';
import { isJsonVault } from './vault/json/read-json-vault.ts';
import { holdsPasswords } from './vault/open-vault.ts';
import { findLayout, type Layout } from './vault/tables/layout.ts';
import { isSecretLike, mostly } from './vault/tables/values.ts';
import { namesPassword, namesSecret } from './vocabulary.ts';

type Guess = AuditKind | 'unclear';

/** Where a workbook's sheets differ, the guess that comes first in this list wins. */
const PRECEDENCE: Guess[] = ['vault', 'unclear', 'cards', 'emails'];
/** Refusals that leave the kind open: a plain list may be one long line, which is past the limits of a table. */
const TOO_WIDE = ['too-many-cells', 'too-many-columns', 'field-too-long'];

/** Rejects a file that no reader takes, and one that needs a password before it can be looked into. */
export async function guessKind(input: SourceFile, password?: string): Promise<Guess> {
  const { files, format } = await unpack(input, { password, maxBytes: LIMITS.unpackedBytes, holdsPasswords });
  const [file] = files;
  const content = await sniff(file);
  if (format || content === 'kdbx' || content === 'xml') return 'vault';
  if (content === 'json') return guessOfJson(file);
  try {
    const guesses = await Array.fromAsync(await openTables(file), guessOfTable);
    return PRECEDENCE.find((guess) => guesses.includes(guess)) ?? 'unclear';
  } catch (error) {
    if (error instanceof UserError && TOO_WIDE.includes(error.code)) return 'unclear';
    throw error;
  }
}

/** JSON that holds no cards can only be a vault, whose reader says what is wrong with it. */
async function guessOfJson(file: SourceFile): Promise<Guess> {
  if (await isJsonVault(file).catch(ignoreRefusal)) return 'vault';
  const opened = await openCardTables(file).catch((error: unknown) => {
    if (error instanceof UserError && error.code === 'too-many-rows') throw error;
    return ignoreRefusal(error);
  });
  const [header, ...rows] = opened?.tables[0]?.sample ?? [];
  const columns = profileColumns(rows, header);
  if (!columns.some(isCardColumn)) return 'vault';
  return header?.cells.some((name) => namesPassword(name) || namesSecret(name)) ? 'unclear' : 'cards';
}

/** Gives no guess for a sheet that shows nothing, such as a cover page. */
async function guessOfTable(table: Table): Promise<Guess | undefined> {
  const { sample } = await splitPastedText(table, undefined);
  const header = findCardHeader(sample);
  const rows = rowsBelow(sample, header);
  const columns = profileColumns(rows, header);
  const cards = columns.filter(isCardColumn);

  const logins = loginLayout(table.sample);
  if (logins) {
    // Only a known product's export has no columns to choose. Any other table may be of customers.
    const isOfCards = cards.some(({ values }) => values.length * 2 > rows.length);
    return logins.columns && isOfCards ? 'unclear' : 'vault';
  }
  const addresses = guessOfAddresses(table.sample);
  const hasStrayCards = columns.some((column) => column.whole > 0 && !holdsOtherNumbers(column));
  if (cards.length === 0 && !addresses && !hasStrayCards) return undefined;
  const names = (header ?? findAddressHeader(table.sample))?.cells ?? [];
  if (names.some((name) => namesPassword(name))) return 'unclear';
  if (cards.length === 0) return hasStrayCards ? 'unclear' : addresses;
  // A few cards among rows of something else may be a vault's.
  const isFewCards = cards.every(({ values }) => values.length * 2 <= rows.length);
  return isFewCards && columns.some(holdsSites) ? 'unclear' : 'cards';
}

function loginLayout(sample: TableRow[]): Layout | undefined {
  try {
    return findLayout(sample);
  } catch (error) {
    return ignoreRefusal(error);
  }
}

function isCardColumn(column: Column): boolean {
  const isNamed = (column.kind === 'number' || column.kind === 'last4') && column.values.length > 0;
  return isNamed || (holdsCards(column) && !holdsOtherNumbers(column));
}

/** Addresses are also usernames, so they count only where nothing beside them could be a password. */
function guessOfAddresses(sample: TableRow[]): Guess | undefined {
  const header = findAddressHeader(sample);
  const indexes = findAddressColumns(sample, header);
  const columns = profileColumns(rowsBelow(sample, header), header);
  const lines = indexes.flatMap((index) => columns[index]?.values ?? []).map(readAddressLine);
  if (lines.every(({ values }) => values.every(({ form }) => form === 'none'))) return undefined;
  // Bare hashes may be those of passwords, which must never be sent whole.
  const areAddresses = mostly(lines, ({ values }) => values.some(({ form }) => form === 'address'));
  const mayHoldLogins =
    lines.some(({ isCombo }) => isCombo) ||
    columns.some((column) => !indexes.includes(column.index) && mayBeOfLogins(column, header));
  return areAddresses && !mayHoldLogins ? 'emails' : 'unclear';
}

function holdsSites({ values }: Column): boolean {
  return mostly(values, (value) => /^https?:\/\//i.test(value));
}

function mayBeOfLogins(column: Column, header: TableRow | undefined): boolean {
  const { index, values, kind } = column;
  if (holdsSites(column)) return true;
  if (!header) return mostly(values, (value) => !/\s/.test(value));
  const name = normaliseHeader(header.cells[index] ?? '');
  const isExplained = kind !== undefined || isNameInAddressList(name) || name.endsWith('id');
  return !isExplained && mostly(values, (value) => isSecretLike(value) && /\p{L}/u.test(value));
}

function ignoreRefusal(error: unknown): undefined {
  if (error instanceof UserError) return undefined;
  throw error;
}
