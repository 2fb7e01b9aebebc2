import { createHash, createPublicKey, sign } from 'node:crypto';
import type { DataKey } from '../../engine-api.ts';
import { keyFingerprint, signingKey } from '../../secrets/keys.ts';
import { documentOf } from '../document/document.ts';
import { itemsCsv } from '../formats/items-csv.ts';
import { reportJson } from '../formats/json.ts';
import { pdfOf } from '../formats/pdf/pdf.ts';
import { visible } from '../inert.ts';
import type { Report } from '../model/report.ts';
import type { Content } from '../write-whole.ts';
import { zipOf, type AddMember } from '../zip.ts';
import { MANIFEST, PUBLIC_KEY, SIGNATURE, type Manifest } from './manifest.ts';

const MEMORY_KEY_NOTE =
  'The signing key was held only in memory and is gone. Its fingerprint cannot be pinned, so this pack does not show who signed it.';

export function packOf(report: Report, dataKey: DataKey): Content {
  return zipOf((add) => fill(add, report, dataKey));
}

async function fill(add: AddMember, report: Report, dataKey: DataKey): Promise<void> {
  const { audit } = report;
  const key = signingKey(dataKey);
  const publicKey = createPublicKey(key).export({ format: 'pem', type: 'spki' });
  const manifest: Manifest = {
    format: 'exposure-audit-pack',
    version: 1,
    signedAt: report.generatedAt,
    appVersion: report.appVersion,
    audit: {
      id: audit.id,
      name: visible(audit.name).slice(0, 1000),
      demo: audit.demo,
      complete: audit.status === 'complete',
    },
    signer: {
      fingerprint: keyFingerprint(key),
      pinnable: dataKey.lasting,
      note: dataKey.lasting ? undefined : MEMORY_KEY_NOTE,
    },
    files: [
      await addHashed(add, 'report.pdf', pdfOf(documentOf(report))),
      await addHashed(add, 'report.csv', itemsCsv(report)),
      await addHashed(add, 'report.json', reportJson(report)),
      await addHashed(add, PUBLIC_KEY, [publicKey]),
    ],
  };
  const signed = Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
  await add(MANIFEST, [signed]);
  await add(SIGNATURE, [sign(null, signed, key)]);
}

async function addHashed(add: AddMember, name: string, content: Content): Promise<Manifest['files'][number]> {
  const hash = createHash('sha256');
  let bytes = 0;
  async function* measured(): AsyncIterable<Uint8Array> {
    for await (const piece of content) {
      const chunk = typeof piece === 'string' ? Buffer.from(piece) : piece;
      hash.update(chunk);
      bytes += chunk.length;
      yield chunk;
    }
  }
  await add(name, measured());
  return { name, bytes, sha256: hash.digest('hex') };
}
