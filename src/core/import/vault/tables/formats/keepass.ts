import { normaliseHeader } from '../../../table/header.ts';
import { stateOf } from '../../entries.ts';
import { hasAll, type NamedFormat } from '../format.ts';
import { hasPlaceholder, isFlag } from '../values.ts';

/** What KeePass and KeePassXC call the recycle bin. A CSV file marks it by nothing else. */
const RECYCLE_BINS = new Set(
  `Recycle Bin, Papierkorb, Corbeille, Papelera, Papelera de reciclaje, Paperera, Cestino, Lixeira, Reciclagem,
  Prullenbak, Papperskorg, Papperskorgen, Papirkurv, Roskakori, Kosz, Koš, Lomtár, Coș de gunoi,
  Geri Dönüşüm Kutusu, Корзина, Кошик, Смітник, Κάδος ανακύκλωσης, 回收站, 回收桶, 資源回收筒, ゴミ箱, ごみ箱, 휴지통`
    .split(',')
    .map(normaliseHeader),
);

export const keePassXc: NamedFormat = {
  id: 'keepassxc-csv',
  name: 'KeePassXC CSV',
  recognises: (names) =>
    names.slice(0, 6).join() === 'group,title,username,password,url,notes' ||
    hasAll(names, 'group', 'title', 'username', 'password', 'icon', 'lastmodified'),
  read: ({ get }) => ({
    passwords: [get('password')],
    state: stateOf(isInRecycleBin(get('group')), false),
    title: get('title'),
    folder: get('group'),
    urls: [get('url')],
    usernames: [withoutReference(get('username'))],
    hasOneTimeCode: get('totp') !== '',
  }),
  isAligned: ({ get }) => isFlag(get('icon')),
};

export const keePass1: NamedFormat = {
  id: 'keepass1-csv',
  name: 'KeePass 1.x CSV',
  recognises: (names) => hasAll(names, 'account', 'loginname', 'password', 'website'),
  backslashes: 'likely',
  read: ({ get }) => ({
    passwords: [get('password')],
    title: get('account'),
    folder: get('group', 'passwordgroups'),
    urls: [get('website')],
    usernames: [withoutReference(get('loginname'))],
  }),
};

function withoutReference(cell: string): string {
  return hasPlaceholder(cell) ? '' : cell;
}

/** The bin lies directly under the root group, which begins every path. A deeper group is the user's own. */
function isInRecycleBin(path: string): boolean {
  const [root = '', child = root] = path.split('/');
  return RECYCLE_BINS.has(normaliseHeader(child));
}
