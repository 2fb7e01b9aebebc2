import type { TableRow } from '../../table/table.ts';
import { REPLACEMENT, undoMojibake } from '../../text/utf8.ts';
import type { VaultPassword } from '../vault.ts';
import type { Layout } from './layout.ts';

export type PasswordDoubt = 'lost-characters' | 'spreadsheet-damage' | 'perhaps-reformatted';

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

/** One password as written in a row: what to check, unless it is lost, and any doubt about it. */
export function readPassword(
  written: string,
  row: TableRow,
  layout: Layout,
): { password?: VaultPassword; doubt?: PasswordDoubt } {
  const isIn = (columns: number[] = []): boolean => columns.some((column) => row.cells[column] === written);
  if (isIn(row.derivedCells)) return { doubt: 'spreadsheet-damage' };
  if (written === '') return {};
  if (written.includes(REPLACEMENT) || !written.isWellFormed()) return { doubt: 'lost-characters' };
  const isNumber = isIn(row.typedCells);
  if (isNumber ? !EXACT_NUMBER.test(written) : SCIENTIFIC.test(written) || FORMULA_ERROR.test(written)) {
    return { doubt: 'spreadsheet-damage' };
  }

  const [first, ...others] = layout.format.readings?.(written) ?? [written];
  const alternatives = [
    ...others,
    row.otherReading?.[row.cells.indexOf(written)],
    undoMojibake(written),
    // The formula with which people stop a spreadsheet from changing a value.
    /^="([^"]+)"$/.exec(written)?.[1],
    isSpacedOut(layout) ? written.trim() : undefined,
  ].filter((reading): reading is string => Boolean(reading) && reading !== first);
  return {
    password: { readings: [first, ...new Set(alternatives)] },
    doubt: isNumber || REFORMATTED.test(written) ? 'perhaps-reformatted' : undefined,
  };
}

/** Spaces around the column's name suggest that those around its values are layout too. */
function isSpacedOut({ header, passwordColumn = -1 }: Layout): boolean {
  const name = header?.cells[passwordColumn] ?? '';
  return name !== name.trim();
}
