// Only parses, fingerprints and inserts, into the real schema with its indexes. Prints the number of rows.
import { createHmac, createSecretKey, randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import { parse } from 'csv-parse';
import { openDatabase } from '../../src/core/store/database.ts';

const [file = '', folder = ''] = process.argv.slice(2);
const key = createSecretKey(randomBytes(32));
const db = openDatabase(folder);
const insert = db.prepare(`
  INSERT INTO items (id, file, row, kind, label, verdict, pending, findings, fingerprint, last4, card_lookup)
  VALUES ((1 << 32) + ?, 0, ?, 'card', ?, 3, 1, 0, ?, ?, 1)`);
let rows = 0;

db.exec('BEGIN');
const parser = createReadStream(file).pipe(parse({ from_line: 2 }));
parser.on('data', ([id, number]: [string, string]) => {
  const fingerprint = createHmac('sha256', key).update(number).digest().subarray(0, 16);
  insert.run(++rows, rows, id, fingerprint, number.slice(-4));
});
await finished(parser);
db.exec('COMMIT');
db.close();
console.log(rows);
