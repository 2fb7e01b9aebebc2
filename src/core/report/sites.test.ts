import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { REPORT_FORMATS } from '../../shared/reports.ts';
import { login } from '../sites/testing/harness.ts';
import { breach, inventedLists, writeLists } from '../sites/testing/lists.ts';
import { updateSiteLists } from '../sites/update.ts';
import { vault } from '../testing/inputs.ts';
import { reportBench } from './testing/fixtures.ts';
import { everythingIn, readJson } from './testing/readers.ts';

const bench = reportBench();
const VAULT = vault([
  login('Old forum', 'https://forum.example', { changedAt: '2011-02-03', folder: 'Private' }),
  login('Code host', 'https://code.example', { folder: 'Work' }),
]);
let without = '';
let id = '';

beforeAll(async () => {
  without = await bench.audit('vault', VAULT);
  const listed = {
    breaches: [
      breach('Quillforum', 'forum.example', '2020-05-14', {
        AddedDate: '2021-08-09',
        Title: 'Quillforum <img src=x>\u001b[2J',
      }),
    ],
    '2fa': { 'code.example': { methods: ['totp'] } },
  };
  await updateSiteLists(bench.h.folder, {
    from: writeLists(join(bench.folder(), 'lists'), inventedLists(listed)),
  });
  id = await bench.audit('vault', VAULT);
});

test.each(REPORT_FORMATS)('%s names a breach and its date, except under pseudonyms', async (format) => {
  const text = await everythingIn(await bench.write(format, { id }), format);
  expect(text).toMatch(/Quillforum.*14 May 2020/);
  expect(text).toContain('[U+001B]');
  expect(await everythingIn(await bench.write(format, { id, pseudonyms: true }), format)).not.toMatch(
    /Quillforum|14 May 2020|Code host/,
  );
});

test('a report credits the lists with their dates, and suggestions change no control', async () => {
  const text = await everythingIn(await bench.write('html', { id }), 'html');
  expect(text).toMatch(/Have I Been Pwned \(haveibeenpwned.com\), CC BY 4.0. Copy of \d+ \w+ \d{4}/);
  expect(text).toMatch(/2FA Directory by 2factorauth.*? Copy of \d+/);
  expect(text).toContain('none saved here');
  const [before, after] = [
    readJson(await bench.write('json', { id: without })),
    readJson(await bench.write('json', { id })),
  ];
  expect(after.suggestions).toEqual([{ row: 2, label: 'Code host', code: 'second-factor' }]);
  expect(after.exposures).toMatchObject([{ id: 'hibp:Quillforum', items: 1 }]);
  expect(after.controls).toEqual(before.controls);
  expect(before.limits.join()).toContain('no list of breached sites');
});

test('a report on one folder has nothing of another’s sites', async () => {
  expect(await everythingIn(await bench.write('json', { id, folder: 'Work' }), 'json')).not.toContain(
    'Quillforum',
  );
  expect(readJson(await bench.write('json', { id, folder: 'Private' })).suggestions).toEqual([]);
});
