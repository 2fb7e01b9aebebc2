import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { escapeControls } from '../../shared/escape-text.ts';
import { csv } from './formats/csv.ts';
import { escapedJson, escapeMarkup } from './escape.ts';
import { PASSWORDS, reportBench, vaultFile } from './testing/fixtures.ts';
import { csvRows, htmlNodes, htmlText, readJson, sheets, zipMembers } from './testing/readers.ts';

const MARKUP = `<script>x()</script><img src=x onerror="x()">'"></td>&amp;`;
const FORMULAS = ['=1+1', '+SUM(A1)', '-2+3', '@SUM(A1)', '=HYPERLINK("https://x.example","a")'];
const CONTROLS = 'a\u001b[2J\u0007\u009b\u202eb';
const NAMES = [MARKUP, ...FORMULAS, CONTROLS];
const ACTING = /[[\p{Cc}\p{Bidi_Control}]--[\r\n]]/v;

const bench = reportBench();
let options = { id: '', organisation: MARKUP, preparer: FORMULAS[0], scope: MARKUP };

beforeAll(async () => {
  const address = 'ines@quillmere.example';
  bench.h.sandbox.addData({
    addresses: [{ address, exposureIds: ['odd'] }],
    exposures: [{ id: 'odd', title: MARKUP, category: MARKUP, exposedData: [FORMULAS[0]!] }],
  });
  const logins = NAMES.map((name) => ({
    name,
    username: address,
    folder: name,
    password: PASSWORDS.exposed,
  }));
  options = { ...options, id: await bench.audit('vault', vaultFile(logins), { name: MARKUP }) };
});

test('HTML shows markup as text, and has nothing that runs or fetches', async () => {
  const html = readFileSync(await bench.write('html', options), 'utf8');
  const nodes = htmlNodes(html);
  const attributes = nodes.flatMap(({ attrs = [] }) => attrs);
  expect(htmlText(html)).toContain(MARKUP);
  expect(nodes.filter(({ nodeName }) => /^(script|img|link|iframe|object|form)$/.test(nodeName))).toEqual([]);
  expect(
    attributes.filter(
      ({ name, value }) => /^(on|src)/.test(name) || (name === 'href' && !value.startsWith('#')),
    ),
  ).toEqual([]);
  expect(html).not.toMatch(/url\(|@import/);
  expect(html).not.toMatch(ACTING);
});

test('CSV puts an apostrophe before a formula, and spells out control characters', async () => {
  const path = await bench.write('csv', options);
  const labels = csvRows(path).map(({ label }) => label);
  expect(labels).toEqual(
    expect.arrayContaining([
      MARKUP,
      ...FORMULAS.map((formula) => `'${formula}`),
      'a[U+001B][2J[U+0007][U+009B][U+202E]b',
    ]),
  );
  expect(readFileSync(path, 'utf8')).not.toMatch(ACTING);
});

test('the workbook holds formulas as text, unchanged', async () => {
  const path = await bench.write('xlsx', options);
  expect((await sheets(path)).Items!.flat()).toEqual(expect.arrayContaining([MARKUP, ...FORMULAS]));
  for (const part of (await zipMembers(path)).values()) {
    expect(part.toString()).not.toMatch(/<f[ >]|<hyperlink|<script/);
    expect(part.toString()).not.toMatch(ACTING);
  }
});

test('JSON keeps every name exactly', async () => {
  const path = await bench.write('json', options);
  expect(readJson(path).items.map(({ label }) => label)).toEqual(expect.arrayContaining(NAMES));
  expect(readFileSync(path, 'utf8')).not.toMatch(ACTING);
});

const awkward = fc.string({ unit: fc.constantFrom(...'=+-@;,"\'<>& \t\r\na1\u001b\u202e＝'.split('')) });

test('no text gives a CSV cell that is a formula, whether commas or semicolons divide it', () => {
  fc.assert(
    fc.property(awkward, (text) => {
      const file = [
        ...csv(
          [
            { name: 'a', value: String },
            { name: 'b', value: () => 'end' },
          ],
          [text],
        ),
      ].join('');
      const [, row] = parse(file, { bom: true });
      expect(row).toHaveLength(2);
      for (const cell of [row![0]!, ...row![0]!.split(';')]) {
        if (!/^[+-]\d+$/.test(text)) expect(cell).not.toMatch(/^[\s"]*[=+\-@＝]/);
      }
    }),
    { seed: 7, numRuns: 500 },
  );
});

test('any text comes back from HTML and from JSON', () => {
  fc.assert(
    fc.property(awkward, (text) => {
      expect(htmlText(`<p>[${escapeMarkup(text)}]</p>`)).toBe(`[${escapeControls(text)}]`);
      expect(JSON.parse(escapedJson(text))).toBe(text);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('DEL is escaped in JSON that is otherwise ASCII', () => {
  expect(escapedJson('a\u007fb')).toBe('"a\\u007fb"');
});
