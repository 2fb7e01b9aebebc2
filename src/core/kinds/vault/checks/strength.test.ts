import { expect, test } from 'vitest';
import { createScorer } from './strength.ts';

const scorer = createScorer();
const score = (password: string, ...context: string[]) => scorer({ readings: [password], context });

test.for([
  'Accommodation1',
  'Superintendent!',
  'Krankenversicherung1',
  'Geschäftsführer1',
  'Geschaftsfuhrer1',
  'Bibliothèque2024',
  'Bibliothe\u0300que2024',
  'Administración1',
  'Amministrazione1',
  'Desenvolvimento1',
  'Verantwoordelijkheid',
  'Ｓｕｎｆｌｏｗｅｒ２０２４',
  'Pässwörd1234',
  '4cc0mmodation',
  'noitadommocca',
  'onetwosixtenfour',
])('%s is weak', (password) => {
  expect(score(password).strength).toBeLessThan(3);
});

test.for([
  ['Thr0ckw1ndle!', 'https://throckwindle.com'],
  ['eldniwkcorht7', 'Throckwindle'],
  ['XuQiaozhen1990', 'xu.qiaozhen@firm.example'],
  ['Zsofia_Kovrathy', 'Zsófia Kovráthy'],
  ['UlmQuorvexTarn', 'Ulm/Quorvex', 'Tarn'],
])('%s is weak only beside its own words', ([password = '', ...context]) => {
  expect(score(password).strength).toBeGreaterThan(2);
  expect(score(password, ...context).weakness).toBe('own-details');
});

test.for(['gravel-oyster-lantern-plywood', 'Fenster Gurke Wolke Amboss', '7é#Kq2ñVx9!bTz'])(
  '%s stays strong',
  (password) => {
    expect(score(password, 'Shop', 'shop.example', 'ann@firm.example').strength).toBe(4);
  },
);

test('a password that can be read in very many ways is scored', () => {
  expect(score('1'.repeat(5000), 'il'.repeat(200), 'l'.repeat(200), '1'.repeat(200)).strength).toBeLessThan(
    3,
  );
  expect(score('\u0301\u0301').strength).toBe(0);
});
