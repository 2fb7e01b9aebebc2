import { decodeHTMLStrict } from 'entities/decode';
import type { TableRow } from '../../table/table.ts';
import { isReference, isRemark } from '../entries.ts';
import type { VaultPassword } from '../vault.ts';
import type { Layout } from './layout.ts';
import { withSpareSeparators } from './row-shape.ts';
import { isEmailAddress, isSecretLike, hasPlaceholder, typedCell } from './values.ts';

type Doubt = 'spreadsheet-damage' | 'unresolved-reference' | 'hashed' | 'perhaps-reformatted';

/** What is known of the table that a row comes from. */
export interface RowContext {
  layout: Layout;
  separator?: string;
}

const SCIENTIFIC = /^-?\d(?:[.,]\d+)?E[+-]\d{2,3}$/;
const FORMULA_ERROR =
  /^(?:#(?:NAME|NOM|NOME|NAAM|NAMN|NAVN|NIMI|NAZWA|ИМЯ|¿NOMBRE)\?|#(?:VALUE|WERT|VALEUR|¡?VALOR|VALORE|WAARDE|ЗНАЧ|¡?REF|BEZUG|¡?DIV\/0|NUM|ZAHL|NULL|SPILL|CALC|ERROR)!|#N\/A|#NV|Err:5\d\d)$/;
const MONTH = '(?:Jan|Feb|Mar|Mrz|Apr|Ma[yi]|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])';
/** Forms that a spreadsheet makes of "march12", "1/2" or "true", and that a person may also have chosen. */
const REFORMATTED = new RegExp(
  `^(?:\\d\\d?(?:-|\\. )${MONTH}(?:-\\d{2,4})?|${MONTH}[- ]\\d\\d|\\d\\d?[/.]\\d\\d?[/.]\\d{4}|\\d{4}-\\d\\d-\\d\\d|TRUE|FALSE|WAHR|FALSCH|VRAI|FAUX)$`,
);
/** Excel keeps fifteen digits of a number. */
const EXACT_NUMBER = /^-?\d{1,15}$/;
/** What Bitwarden writes in place of a value that it failed to decrypt. */
const UNDECRYPTED = '[error: cannot decrypt]';
/** The forms of crypt, Django and LDAP, and Bitwarden's ciphertext. */
const HASH =
  /^(?:\$(?:2[abxy]?|[1567y]|argon2i?d?|scrypt|pbkdf2[\w-]*)\$|pbkdf2_sha\d+\$|\{S?(?:SHA\d*|MD5)\}|2\.[\w+/]{22}==\|)[\w+/=.,$|-]{20,}$/;

/** One password as written in a row: what to check, unless it is lost, and any doubt about it. */
export function readPassword(
  written: string,
  row: TableRow,
  context: RowContext,
): { password?: VaultPassword; doubt?: Doubt } {
  const { format, indexes } = context.layout;
  const { password: own = -1 } = indexes;
  const column = row.cells[own] === written ? own : written === '' ? -1 : row.cells.indexOf(written);
  if (row.derivedCells?.includes(column)) return { doubt: 'spreadsheet-damage' };
  if (written === '') return {};
  const isNumber = row.typedCells?.includes(column) === true;
  // Google Sheets stores 12345678 as 1.2345678E7.
  const text = isNumber ? String(Number(written)) : written;
  const loss = isNumber && !EXACT_NUMBER.test(text) ? 'spreadsheet-damage' : lossIn(text);
  if (loss) return { doubt: loss };

  const [first, ...others] = format.readings?.(text) ?? [text];
  const alternatives = [
    ...others,
    // Web applications export their text escaped for HTML, some of them twice, and no file says so.
    decodeHTMLStrict(first),
    decodeHTMLStrict(decodeHTMLStrict(first)),
    row.otherReading?.[column],
    column === own ? withSpareSeparators(row, context.layout, context.separator) : undefined,
    ...otherReadings(text, row, context),
    ...(format.id === 'table' ? handKeptReadings(text, row.cells[indexes.username ?? -1] ?? '') : []),
  ].filter((reading): reading is string => Boolean(reading) && reading !== first);
  return {
    password: { readings: [first, ...new Set(alternatives)] },
    doubt: isNumber || REFORMATTED.test(text) ? 'perhaps-reformatted' : undefined,
  };
}

function lossIn(text: string): Doubt | undefined {
  if (SCIENTIFIC.test(text) || FORMULA_ERROR.test(text)) return 'spreadsheet-damage';
  if (hasPlaceholder(text) || isReference(text)) return 'unresolved-reference';
  return HASH.test(text) || text === UNDECRYPTED ? 'hashed' : undefined;
}

/** What the text may have been before the file was edited or saved again. */
function otherReadings(text: string, row: TableRow, { layout }: RowContext): (string | undefined)[] {
  const name = layout.header?.cells[layout.indexes.password ?? -1] ?? '';
  // A spreadsheet drops the quotes that told us to undo the escapes.
  const mayBeEscaped = layout.format.backslashes === 'likely' && (row.otherReading?.includes(text) ?? true);
  return [
    typedCell(text)?.value,
    // The formula with which people stop a spreadsheet from changing a value.
    /^="([^"]+)"$/.exec(text)?.[1],
    // Spaces before a quoted value, or around the column's name, are probably layout.
    /^ +"(.+)"$/s.exec(text.trimEnd())?.[1]?.replaceAll('""', '"'),
    name === name.trim() ? undefined : text.trim(),
    mayBeEscaped ? text.replaceAll('\\\\', '\\') : undefined,
  ];
}

/** In a table that someone keeps by hand, a password may have a remark after it, or have changed places with the username. */
function handKeptReadings(text: string, username: string): string[] {
  const [beforeRemark = ''] = text.split(/[\r\n]| \([^()]*\)$/, 1);
  const withoutRemark = isRemark(beforeRemark) || /^none$/i.test(beforeRemark) ? '' : beforeRemark;
  // A random password may have an address's shape, and a handle such as "ann#4821" has a symbol.
  const looksSwapped = isEmailAddress(text)
    ? /^[\w.+-]+@[a-z\d.-]+$/.test(text.trim())
    : !isSecretLike(text) && /[!#%&*?]/.test(username) && /\p{Lu}/u.test(username);
  return [withoutRemark, ...(looksSwapped && isSecretLike(username) ? [username] : [])];
}
