import { mostly, typedCell, typedPasswords } from '../values.ts';
import { isTitle, type HeaderlessFormat } from '../format.ts';

/** mSecure's numbers for the types of field. Labels can be renamed. */
const TYPES = { site: '2', username: '7' };
const NOTE = 3;
const FIRST_FIELD = 4;

/** A row is a title, a type, tags and a note, and then cells of `label|type|value`. */
export const mSecure: HeaderlessFormat = {
  id: 'msecure-csv',
  name: 'mSecure CSV',
  isTitle,
  recognises: (sample) =>
    mostly(
      sample.filter((row) => !isTitle(row)),
      ({ cells }) => cells.slice(FIRST_FIELD).some(typedCell),
    ),
  read({ cells }) {
    const [title = '', type = ''] = cells;
    const fields = cells.slice(1).flatMap((cell) => typedCell(cell) ?? []);
    const values = (wanted: string): string[] =>
      fields.filter((field) => field.type === wanted).map(({ value }) => value);
    return {
      kind: /card/i.test(type) ? 'card' : /note/i.test(type) ? 'note' : 'login',
      title: title.replace(/\|\d+$/, ''),
      urls: values(TYPES.site),
      usernames: values(TYPES.username),
      passwords: typedPasswords(cells),
      fields: [...fields, { label: 'Note', value: cells[NOTE] ?? '' }],
    };
  },
  // A cell with no label is the rest of a value that was split at a separator.
  isWhole: ({ cells }) => cells.slice(FIRST_FIELD).every((cell) => cell === '' || typedCell(cell)),
};
