import { kindOfType, latestDate, monthAndYear, type ItemFields } from '../entries.ts';
import type { VaultEntry } from '../vault.ts';
import { at, isBlank, isRecord, list, pick, text } from './values.ts';

/** Built-in fields that hold a password. A field that the user added has a random identifier. */
export const PASSWORD_IDS = [
  'password',
  'wireless_password',
  'disk_password',
  'admin_console_password',
  'pop_password',
  'smtp_password',
];
export const USERNAME_IDS = ['username', 'admin_console_username', 'pop_username', 'smtp_username'];

/** 1PUX numbers its categories, and 1PIF names them. */
const KINDS = new Map<string, VaultEntry['kind']>([
  ['001', 'login'],
  ['005', 'login'],
  ['002', 'card'],
  ['003', 'note'],
]);

/** What 1PUX and 1PIF share: an item's secret part, which they lay out alike under different names. */
export function onePasswordDetails(category: string, details: unknown): ItemFields {
  const form = [...list(details, 'loginFields'), ...list(details, 'fields')];
  const fields = list(details, 'sections').flatMap((section) => list(section, 'fields'));
  const kind = KINDS.get(category) ?? kindOfType(category);
  // An identity has a `username` too, but nobody signs in with an identity.
  const isIdentity = category === '004' || category === 'identities.Identity';
  const builtIn = (ids: string[]): unknown[] => [
    ...ids.map((id) => at(details, id)),
    ...pick(fields, 'id', ids, 'value').map(untagged),
    ...pick(fields, 'n', ids, 'v'),
  ];

  const expiry = /^(\d{4})(\d\d)$/.exec(text(builtIn(['expiry']).find((value) => !isBlank(value))));
  const passwords = [...formPasswords(form), ...builtIn(PASSWORD_IDS)];
  return {
    kind,
    urls: builtIn(['url']),
    usernames: isIdentity
      ? []
      : [...pick(form, 'designation', ['username'], 'value'), ...builtIn(USERNAME_IDS)],
    passwords,
    cards: [
      {
        number: builtIn(['ccnum']).find((value) => !isBlank(value)),
        expiry: expiry
          ? `${expiry[2]}/${expiry[1]}`
          : monthAndYear(text(details, 'expiry_mm'), text(details, 'expiry_yy')),
      },
    ],
    hasOneTimeCode: fields.some(
      (field) =>
        text(field, 'value', 'totp') !== '' ||
        (text(field, 'n').startsWith('TOTP_') && text(field, 'v') !== ''),
    ),
    oldPasswords: list(details, 'passwordHistory').map((old) => at(old, 'value')),
    passwordChangedAt: latestDate(
      list(details, 'passwordHistory')
        .filter((old) => text(old, 'value') === '' || !passwords.includes(text(old, 'value')))
        .map((old) => at(old, 'time')),
    ),
  };
}

/** A saved web form marks its password. Where it marks none, a masked field is the only candidate. */
function formPasswords(form: unknown[]): unknown[] {
  const marked = pick(form, 'designation', ['password'], 'value').filter((value) => !isBlank(value));
  if (marked.length > 0) return marked;
  const candidates = form.filter((field) => !/pin|cv[vc]/i.test(text(field, 'name')));
  return [...pick(candidates, 'fieldType', ['P'], 'value'), ...pick(candidates, 'type', ['P'], 'value')];
}

/** 1PUX wraps a value in its type, as in `{"concealed": "..."}`. */
function untagged(value: unknown): unknown {
  return isRecord(value) ? Object.values(value).find((inner) => !isBlank(inner)) : value;
}
