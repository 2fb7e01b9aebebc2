import { createPublicKey, sign } from 'node:crypto';
import { escapeControls } from '../../../shared/escape-text.ts';
import type { DataKey, Engine } from '../../engine-api.ts';
import { keyFingerprint, signingKey } from '../../secrets/keys.ts';
import { documentOf } from '../document/document.ts';
import { itemsCsv } from '../formats/items-csv.ts';
import { reportJson } from '../formats/json.ts';
import { pdfOf } from '../formats/pdf/pdf.ts';
import type { Letterhead, Report } from '../model/report.ts';
import { measured, type Content } from '../write-whole.ts';
import { zipOf, type AddMember } from '../zip.ts';
import { chainForManifest } from './chain.ts';
import { MANIFEST, PUBLIC_KEY, SIGNATURE, type Manifest, type PackSubject } from './manifest.ts';

const MEMORY_KEY_NOTE =
  'The signing key was held only in memory and is gone. Its fingerprint cannot be pinned, so this pack does not show who signed it.';

/** An audit pack's six members are never split: programs and checks written for this format expect them by name. */
export function packOf(snapshot: Engine, report: Report, dataKey: DataKey): Content {
  const { id, name, demo, status } = report.audit;
  const audit = { id, name: escapeControls(name).slice(0, 1000), demo, complete: status === 'complete' };
  return signedZip(snapshot, report, dataKey, async (add) => {
    await add('report.pdf', pdfOf(documentOf(report)));
    await add('report.csv', itemsCsv(report));
    await add('report.json', reportJson(report));
    return { version: 1, audit };
  });
}

/** A zip of the members that `fill` adds, with the signer's key and a signed manifest of them all. */
export function signedZip(
  snapshot: Engine,
  { generatedAt, appVersion }: Letterhead,
  dataKey: DataKey,
  fill: (add: AddMember) => Promise<PackSubject>,
): Content {
  const key = signingKey(dataKey);
  const files: Manifest['files'] = [];
  return zipOf(async (add) => {
    const addListed: AddMember = async (name, content) => {
      const measure = measured();
      await add(name, measure.pass(content));
      files.push({ name, ...measure.result() });
    };
    const subject = await fill(addListed);
    await addListed(PUBLIC_KEY, [createPublicKey(key).export({ format: 'pem', type: 'spki' })]);
    const manifest: Manifest = {
      format: 'exposure-audit-pack',
      ...subject,
      signedAt: generatedAt,
      appVersion,
      signer: {
        fingerprint: keyFingerprint(key),
        pinnable: dataKey.lasting,
        note: dataKey.lasting ? undefined : MEMORY_KEY_NOTE,
      },
      activity: chainForManifest(snapshot.results.packedChains()),
      files,
    };
    const signed = Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
    await add(MANIFEST, [signed]);
    await add(SIGNATURE, [sign(null, signed, key)]);
  });
}
