import { listed } from '../../../../shared/format.ts';
import type { Notice } from '../../../../shared/notice.ts';

const LINES_NAMED = 20;

const WORDS = {
  'doubtful-quoting':
    'not checked, because the quotation marks are unbalanced. Correct them, or export in another format.',
  'cut-short':
    'not checked, because the file ends in the middle of the row. Later rows may be missing: export again.',
  misshapen:
    'not checked, because the cells do not match the columns. Put quotation marks around any value that holds a separator, or export again.',
  unreadable:
    'not checked, because a field that may be a password could not be read. Export as JSON instead.',
  'stray-secret':
    'not checked, because the password is empty and another cell may hold a password or a card number. If so, move it to its own column.',
  'spreadsheet-damage':
    'not checked, because a spreadsheet turned the password into a number, a date, a formula or an error. Export again without re-saving, or keep the column as text.',
  'unresolved-reference':
    'not checked, because the file has a reference, an alias or a mask in place of the password. Export the password, or audit the KDBX file itself.',
  hashed:
    'not checked, because the value is a hash or ciphertext and not the password itself. Export the passwords in plain text.',
  'perhaps-reformatted':
    'checked as written, but the password is a number, a date or a truth value that a spreadsheet may have changed, for example by dropping leading zeros. Compare it with the original.',
  'perhaps-cut-short':
    'checked as written, but the file stops at the end of the password, with no line end. If the file was cut short, so was that password.',
  'another-header': 'taken as the header of another block, by which the rows below it were read.',
  'in-trash': 'taken to be in the recycle bin, by the name of the group, and not audited.',
} as const;

export type LineRemark = keyof typeof WORDS;

/** One notice for each kind of remark, naming its lines. `sheet` is a position, since a name is the user's text. */
export function lineNotices(remarks: [LineRemark, number][], sheet: number | undefined): Notice[] {
  return [...Map.groupBy(remarks, ([remark]) => remark)].map(([remark, group]) => {
    const lines = [...new Set(group.map(([, line]) => String(line)))];
    const rest = lines.length > LINES_NAMED ? [`${lines.length - LINES_NAMED} more`] : [];
    const list = listed([...lines.slice(0, LINES_NAMED), ...rest]);
    const place = sheet === undefined ? 'Line' : `Sheet ${sheet}, row`;
    return { code: remark, text: `${place}${lines.length > 1 ? 's' : ''} ${list}: ${WORDS[remark]}` };
  });
}
