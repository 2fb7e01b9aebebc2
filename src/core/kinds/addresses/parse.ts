import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { ColumnMapping } from '../../../shared/columns.ts';
import { counted } from '../../../shared/format.ts';
import { chunks } from '../../chunks.ts';
import type { AddressRecord } from '../../import/addresses/address-list.ts';
import { openAddressList } from '../../import/addresses/open-address-list.ts';
import { unpackList } from '../../import/containers/unpack.ts';
import { leftOutNotice } from '../../import/left-out.ts';
import type { SourceFile } from '../../import/source-file.ts';
import { scrubCardNumbers } from '../../scrub.ts';
import type { AddressLink } from '../../store/entries.ts';
import { addressHash, addressItem } from './address-item.ts';
import { ROWS_PER_BATCH, unasked, type ParsedInput, type PlannedItem } from '../parsed-input.ts';

/** The records are held for the whole audit, and as objects a million of them take over 100 MB. */
function compressed(records: AddressRecord[]): Buffer[] {
  return chunks(records, ROWS_PER_BATCH).map((part) => deflateRawSync(serialize(part), { level: 1 }));
}

function recordsIn(part: Buffer): AddressRecord[] {
  return deserialize(inflateRawSync(part)) as AddressRecord[];
}

export async function parseAddresses(
  file: SourceFile,
  { columns, password }: { columns?: ColumnMapping; password?: string },
): Promise<ParsedInput> {
  const unpacked = await unpackList(file, password);
  const { records, ...list } = await openAddressList(unpacked.file, { columns });
  const entries = records.at(-1)?.row ?? 0;
  const parts = compressed(records);
  let repeats = 0;

  return {
    kind: 'emails',
    columns: list.columns ?? null,
    carry: list.carry,
    *batches(plan) {
      const numbers = new Map<string, number>();
      let count = 0;
      repeats = 0;
      for (const part of parts) {
        const items: PlannedItem[] = [];
        const links: AddressLink[] = [];
        for (const { row, sheet, line, value, carried } of recordsIn(part)) {
          const place = { number: count + 1, row, sheet: sheet && scrubCardNumbers(sheet), line };
          if (value.form === 'none') {
            const blank = { file: 0, label: '', key: null, findings: [], fingerprint: null };
            items.push({ ...place, ...blank, ...unasked(value.reason), kind: 'email' });
          } else {
            const digest = addressHash(value);
            const earlier = numbers.get(digest);
            if (earlier !== undefined) {
              links.push({ row, item: earlier });
              continue;
            }
            numbers.set(digest, place.number);
            items.push(addressItem({ ...place, carried, digest }, value, plan, list.notices));
          }
          count++;
        }
        repeats += links.length;
        yield { items, links };
      }
    },
    files: () => [{ formatName: list.formatName, entries, plaintext: !unpacked.encrypted }],
    notices() {
      const text = `The list repeats an earlier address ${counted(repeats, 'time')}. Each address is counted once, at its first row.`;
      const repeated = repeats > 0 ? [{ code: 'repeated-addresses', text }] : [];
      return [...list.leftOut.map(leftOutNotice), ...unpacked.notices, ...list.notices, ...repeated];
    },
  };
}
