import type { Field } from '../../fields.ts';
import { hasAll, type NamedFormat } from '../format.ts';
import { folderOf } from '../values.ts';

export const roboForm: NamedFormat = {
  id: 'roboform-csv',
  name: 'RoboForm CSV',
  recognises: (names) =>
    hasAll(names, 'name', 'url', 'login', 'pwd') &&
    ['matchurl', 'rffields', 'rffieldsv2'].some((name) => names.includes(name)),
  openEnded: true,
  read: ({ get, cells }) => ({
    kind: get('url') === '' && get('login') === '' && get('note') !== '' ? 'note' : 'login',
    title: stripApostrophe(get('name')),
    folder: folderOf(get('folder')),
    urls: [get('url')],
    usernames: [stripApostrophe(get('login'))],
    passwords: [get('pwd')],
    fields: [{ label: 'Note', value: get('note') }, ...cells.flatMap(formField)],
    hasOneTimeCode: cells.some((cell) => cell.startsWith('TOTP KEY$')),
  }),
  // RoboForm is known to guard @ and ' with an apostrophe. Whether it guards =, + and - is not known.
  readings: (written) => (/^'[=+-]/.test(written) ? [written, written.slice(1)] : [stripApostrophe(written)]),
  // A shift pushes the folder, which begins with a slash, into the form fields.
  isAligned: ({ get }) => !get('rffieldsv2', 'rffields').startsWith('/'),
};

/** A saved form's field is `label,id,name,type,value`. */
function formField(cell: string): Field[] {
  const [, label = '', type, value] = /^([^,]*),[^,]*,[^,]*,(txt|pwd),(.*)$/s.exec(cell) ?? [];
  return value ? [{ label, value, concealed: type === 'pwd' }] : [];
}

function stripApostrophe(cell: string): string {
  return /^'['@]/.test(cell) ? cell.slice(1) : cell;
}
