import { columnCount } from '../../../table/header.ts';
import { isTitle, type HeaderlessFormat } from '../format.ts';
import { fitsPositions, readByPosition } from '../positions.ts';
import { folderOf, isSite, mostly } from '../values.ts';

const POSITIONS = { folder: 0, title: 1, username: 2, password: 3, site: 4 };
const NOTES = 5;
const SHARED_FOLDER = 6;
const FIRST_PAIR = 7;

export const keeper: HeaderlessFormat = {
  id: 'keeper-csv',
  name: 'Keeper CSV',
  positions: POSITIONS,
  recognises: (sample) =>
    sample.some((row) => row.cells.includes('TFC:Keeper', FIRST_PAIR)) ||
    (columnCount(sample) > NOTES &&
      fitsPositions(sample, POSITIONS) &&
      mostly(
        sample.filter((row) => !isTitle(row)),
        (row) => Boolean(row.cells[POSITIONS.title]),
      )),
  read({ cells }) {
    const pairs = cells.slice(FIRST_PAIR);
    const value = (label: RegExp): string =>
      pairs.find((_, index) => index % 2 === 1 && label.test(pairs[index - 1] ?? '')) ?? '';
    const card = value(/payment ?card|card ?number/i);
    return {
      ...readByPosition(cells, POSITIONS),
      folder: folderOf(cells[POSITIONS.folder] || (cells[SHARED_FOLDER] ?? '')),
      fields: [
        { label: 'Notes', value: cells[NOTES] ?? '' },
        ...pairs.flatMap((label, index) => (index % 2 ? [] : { label, value: pairs[index + 1] ?? '' })),
      ],
      hasOneTimeCode: value(/^(?:TFC:Keeper|\$oneTimeCode)/) !== '',
      cards: [
        { number: /\d(?:[ -]?\d){11,18}/.exec(card)?.[0], expiry: /\d\d\/\d{2,4}/.exec(card)?.[0] ?? '' },
      ],
    };
  },
  isTitle,
  isWhole({ cells }, width) {
    const [password = '', site = '', notes = ''] = cells.slice(POSITIONS.password, NOTES + 1);
    if (isSite(site)) return true;
    if (cells.length <= POSITIONS.site || password.includes('://')) return false;
    // Custom fields come in pairs, so a cell too many or too few shows in the count.
    return (cells.length - width) % 2 === 0 && (site === '' || !notes.includes('://'));
  },
};
