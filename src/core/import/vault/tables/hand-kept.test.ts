// Tables that people keep by hand: an exposed password is found or left unchecked, and is never stored.
import { expect, test } from 'vitest';
import { decryptedDatabase } from '../../../testing/database.ts';
import { strong } from '../../../testing/inputs.ts';
import { serving } from '../../../testing/tasks.ts';

const SECRET = 'Tulip#Rain42';

test.for([
  [
    'under a second header',
    `,,,\nDevice,Admin password,Location,\nRouter,${SECRET},Hall cupboard,`,
    'exposed',
  ],
  ['under one that ends in notes', `Network,WiFi Password,Notes,\nHome,${SECRET},In the hall,`, 'exposed'],
  [
    'under one with two columns of passwords',
    `Device,Password,Admin password,Notes\nRouter,${SECRET},${strong(2)},`,
    'exposed',
  ],
  [
    'under one that shares no name',
    `Device,Password,Admin password,\nRouter,${SECRET},${strong(2)},`,
    'exposed',
  ],
  ['swapped with an address', `Mail,${SECRET},ann@firm.example,`, 'exposed'],
  ['swapped with a name', `Mail,${SECRET},annsmith,`, 'exposed'],
  ['in a row that has slipped left', `Router,${SECRET},in the hall cupboard,`, 'exposed'],
  ['with a remark after it', `Mail,ann,${SECRET} (changed May),`, 'exposed'],
  ['above an old one', `VPN,ann,"${SECRET}\nold: Fern#2211",`, 'exposed'],
  ['in a note, beside a remark', `Mail,ann,n/a,password: ${SECRET}`, 'not-checked'],
  ['in a note, beside a dash', `Mail,ann,-,${SECRET}`, 'not-checked'],
  ['in the title', `Wifi password: ${SECRET},,,`, 'not-checked'],
  ['masked', 'Mail,ann,T*****42,', 'not-checked'],
  ['with a colleague', 'Mail,ann,ask Carol,', 'not-checked'],
])('a password %s', async ([, rows, verdict]) => {
  await using h = await serving({ passwords: [SECRET] });
  const { items } = await h.audit('vault', `Name,Username,Password,Notes\nBank,bo,${strong(1)},\n${rows}`);
  expect(items.filter(({ row }) => row === 2).map((item) => item.verdict)).toContain(verdict);
  expect(decryptedDatabase(h.folder).includes(SECRET)).toBe(false);
});

test('an ordinary username is not looked up, and an entry that mentions a password is no header', async () => {
  await using h = await serving({ passwords: ['admin01'] });
  const rows =
    'Name,Username,Password\nNAS,admin01,tulipwood\nWifi password,guest,location\nNAS,Admin password,fernwood';
  const { items } = await h.audit('vault', rows);
  expect(items).toHaveLength(3);
  expect(items[0]!.verdict).toBe('not-found');
});

test('an entry whose note ends in "password" is no header', async () => {
  await using h = await serving({ passwords: [SECRET] });
  const rows = `Shop,ann,${strong(1)},\nRouter,user,user,Default password\nFair,bo,${SECRET},ask`;
  const { items } = await h.audit('vault', `Name,Username,Password,Notes\n${rows}`);
  expect(items).toHaveLength(3);
  expect(items.find(({ row }) => row === 3)!.verdict).toBe('exposed');
});

test.for([
  ['ann#4821', 'gravel tulip anchor mosaic violin'],
  ['admin01', 'Vq7#kz@Lm9w.Rtx'],
  ['ann', 'purple (tractor) Lisbon 47 kettle'],
  ['ann', 'none (uses SSO)'],
])('the login %s is judged by its whole password, %s', async ([username, password]) => {
  await using h = await serving({ passwords: ['ann#4821', 'admin01', 'purple', 'none'] });
  const { items } = await h.audit(
    'vault',
    `Name,Username,Password\n1Password: Acme-2024,${username},${password}`,
  );
  expect(items.map(({ verdict }) => verdict)).toEqual(['not-found']);
  expect(decryptedDatabase(h.folder).includes('1Password: Acme-2024')).toBe(true);
});

test('a column of updated passwords is not passed over in silence', async () => {
  await using h = await serving({});
  const audit = await h.audit(
    'vault',
    `Name,Password,Updated password\nBank,${strong(1)},${SECRET}\nShop,,${SECRET}`,
  );
  expect(audit.notices.map(({ code }) => code)).toContain('column-not-read');
  expect(audit.items[1]!.verdict).toBe('not-checked');
});
