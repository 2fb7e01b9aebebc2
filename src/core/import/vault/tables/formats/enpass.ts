import { normaliseHeader } from '../../../table/header.ts';
import type { TableRow } from '../../../table/table.ts';
import type { HeaderlessFormat } from '../format.ts';
import { mostly } from '../values.ts';
import { isKnownName, NAMES, namesPassword } from '../../../vocabulary.ts';

interface Pair {
  label: string;
  name: string;
  value: string;
}

/** A row is a title, then labels and values in turn, then perhaps a note. */
export const enpass: HeaderlessFormat = {
  id: 'enpass-csv',
  name: 'Enpass CSV',
  isHeading,
  recognises(sample) {
    if (sample.some(isHeading)) return true;
    const rows = sample.filter((row) => row.cells.slice(2).some(Boolean));
    return (
      mostly(rows, isLabelled) &&
      rows.some((row) => pairsOf(row.cells).some((pair) => namesPassword(pair.label) || isSecret(pair)))
    );
  },
  read({ cells }) {
    const pairs = pairsOf(cells);
    const values = (names: string[]): string[] =>
      pairs.filter((pair) => names.includes(pair.name)).map((pair) => pair.value);
    const passwords = pairs.filter((pair) => namesPassword(pair.label)).map((pair) => pair.value);
    const usernames = [...values(NAMES.username), ...values(NAMES.email)];
    return {
      kind:
        passwords.length + usernames.length > 0
          ? 'login'
          : pairs.some((pair) => pair.value)
            ? 'other'
            : 'note',
      title: cells[0],
      urls: values(NAMES.site),
      usernames,
      passwords,
      cards: values(NAMES.card).map((number) => ({ number, expiry: values(NAMES.expiry)[0] ?? '' })),
      hasOneTimeCode: values(NAMES.totp).some(Boolean),
      fields: [
        ...pairs.map((pair) => ({ ...pair, concealed: isSecret(pair) })),
        { label: 'Note', value: cells.length % 2 === 0 ? (cells.at(-1) ?? '') : '' },
      ],
    };
  },
  isWhole({ cells, unterminated }) {
    // After a shift, labels stand where values should, and values where labels should.
    const isShifted = pairsOf(cells).some(({ name, value }) => !isKnownName(name) && isCommonLabel(value));
    const last = cells.findLastIndex(Boolean);
    const stopsAtLabel =
      last % 2 === 1 && cells.length <= last + 2 && namesPassword(cells[last] ?? '') === 'sure';
    return !isShifted && !(unterminated && stopsAtLabel);
  },
};

function pairsOf(cells: string[]): Pair[] {
  return Array.from({ length: Math.floor((cells.length - 1) / 2) }, (_, index) => {
    const label = cells[index * 2 + 1] ?? '';
    return { label, name: normaliseHeader(label), value: cells[index * 2 + 2] ?? '' };
  });
}

function labelsOf(cells: string[]): Pair[] {
  return pairsOf(cells).filter((pair) => isKnownName(pair.name) || isSecret(pair));
}

function isSecret({ label }: Pair): boolean {
  return label.startsWith('*');
}

function isCommonLabel(cell: string): boolean {
  const name = normaliseHeader(cell);
  return /^\*?\p{Lu}/u.test(cell) && (NAMES.password.includes(name) || NAMES.site.includes(name));
}

/** A header also has known names in the labels' places, but has them in the values' places as well. */
function isLabelled({ cells }: TableRow): boolean {
  const labels = labelsOf(cells);
  const others = cells.filter((cell, index) => index % 2 === 0 && cell !== '');
  return (
    (labels.length > 1 || (labels.length === 1 && labels[0]?.label === cells[1])) &&
    !others.every((cell) => isKnownName(normaliseHeader(cell)))
  );
}

function isHeading({ cells }: TableRow): boolean {
  return cells.slice(0, 5).map(normaliseHeader).join() === 'title,field,value,field,value';
}
