import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { format } from 'oxfmt';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { AUDIT_KINDS } from '../../../shared/verdicts.ts';
import { reportBench } from '../testing/fixtures.ts';
import { readJson } from '../testing/readers.ts';
import { reportSchema } from './json-schema.ts';

const PUBLISHED = join(import.meta.dirname, '../../../../docs/report.schema.json');
const bench = reportBench();

test('the published schema is the one that the writer is typed by', async () => {
  const schema = JSON.stringify(z.toJSONSchema(reportSchema));
  const { code } = await format(PUBLISHED, schema, { printWidth: 110 });
  await expect(code).toMatchFileSnapshot(PUBLISHED);
});

test.each(AUDIT_KINDS)('reports of %s follow the published schema', async (kind) => {
  const validate = addFormats(new Ajv({ allErrors: true })).compile(readJson(PUBLISHED));
  const offline = await bench.audit(kind, undefined, { series: kind, offline: true });
  const id = await bench.audit(kind, undefined, { series: kind });
  const item = bench.h.engine.queries.items({ id }).rows[0]!.number;
  bench.h.engine.queries.decideMany({
    id,
    on: { items: [item] },
    decision: { kind: 'false-match', owner: '', reason: 'Checked', until: null },
  });

  for (const options of [{ id: offline }, { id }, { id, pseudonyms: true }]) {
    const report = readJson(await bench.write('json', options));
    validate(report);
    expect(validate.errors).toBeNull();
    expect(validate({ ...report, items: [{ ...report.items[0], verdict: 'safe' }] })).toBe(false);
  }
});
