import { createPublicKey, verify, type KeyObject } from 'node:crypto';
import { escapeControls } from '../../../shared/escape-text.ts';
import { UserError } from '../../../shared/errors.ts';
import type { PackCheck } from '../../../shared/reports.ts';
import { scrubCardNumbers } from '../../scrub.ts';
import { keyFingerprint } from '../../secrets/keys.ts';
import { openArchive, type Archive, type Member } from './archive.ts';
import { compareChains } from './chain.ts';
import { MANIFEST, manifestSchema, MAX_MEMBERS, PUBLIC_KEY, SIGNATURE, type Manifest } from './manifest.ts';

type Differences = Pick<PackCheck, 'changed' | 'added' | 'removed'>;

export async function checkPack(path: string, pin?: string, earlier?: string): Promise<PackCheck> {
  const pinned = pin === undefined ? null : checkedPin(pin);
  const { check, manifest } = await inspect(await openArchive(path), pinned);
  if (earlier === undefined) return check;
  const other = await inspect(await openArchive(earlier), null);
  const history = compareChains(other.manifest, manifest);
  if (history.result === 'unchanged') return { ...check, history };
  return { ...check, history, valid: false, faults: [...check.faults, history.text] };
}

function checkedPin(pin: string): string {
  const digits = pin.replace(/^\s*sha-?256|[\s:]/gi, '').toLowerCase();
  if (/^[\da-f]{64}$/.test(digits)) return digits;
  throw new UserError(
    'bad-pin',
    'The fingerprint to pin is not 64 hex digits.',
    "Give the signer's whole fingerprint, as the signer sent it to you.",
  );
}

/** Gives the manifest only of a pack that holds. */
async function inspect(
  archive: Archive | null,
  pin: string | null,
): Promise<{ check: PackCheck; manifest: Manifest | null }> {
  const members = archive?.members ?? [];
  const read = async (name: string): Promise<Buffer | null> =>
    (await members.find((member) => member.name === name)?.read()) ?? null;
  const signed = await read(MANIFEST);
  const signature = await read(SIGNATURE);
  const key = parseKey(await read(PUBLIC_KEY));
  const manifest = parseManifest(signed);
  const fingerprint = key && keyFingerprint(key);
  const signatureValid = Boolean(key && signed && signature && verify(null, signed, key, signature));
  const pinMatches = pin === null ? null : pin === fingerprint;
  const { changed, added, removed } = await differences(members, manifest);
  const faults: string[] = [];

  if (!archive) {
    faults.push(
      `The file is not a zip, is damaged, or holds over ${MAX_MEMBERS} files. Choose the zip as you received it.`,
    );
    removed.length = 0;
  } else {
    faults.push(
      ...changed.map((name) => `${name} was changed.`),
      ...added.map((name) => `${name} was added.`),
      ...removed.map((name) => `${name} was removed.`),
    );
    if (!archive.unambiguous) faults.push('The zip holds data that its index does not account for.');
    if (!signatureValid) faults.push('The signature does not hold, so nothing in the pack can be trusted.');
    const present = (name: string): boolean => !removed.includes(name);
    if (signatureValid && !manifest) {
      faults.push('The manifest is not one that this version of Exposure Audit can read.');
    } else if (!signatureValid && present(MANIFEST) && present(SIGNATURE) && present(PUBLIC_KEY)) {
      const suspects = blame(manifest, fingerprint, signature).filter((name) => !changed.includes(name));
      changed.push(...suspects);
      if (suspects.length > 0) faults.push(`${suspects.join(' or ')} was changed.`);
    } else if (signatureValid && manifest?.signer.fingerprint !== fingerprint) {
      faults.push('The manifest names another signer than the one who signed it.');
    }
  }
  if (pinMatches === false) faults.push('The pack was not signed with the pinned key.');

  const trusted = signatureValid ? manifest : null;
  const check: PackCheck = {
    valid: faults.length === 0,
    signatureValid,
    changed,
    added,
    removed,
    fingerprint,
    pinnable: manifest?.signer.pinnable ?? true,
    pinMatches,
    audit:
      trusted?.version === 1
        ? {
            ...trusted.audit,
            id: shown(trusted.audit.id),
            name: shown(trusted.audit.name),
            signedAt: trusted.signedAt,
          }
        : null,
    period: trusted?.version === 2 ? { ...trusted.period, signedAt: trusted.signedAt } : null,
    activity: trusted?.activity
      ? { events: trusted.activity.events, head: trusted.activity.head, brokenAt: trusted.activity.brokenAt }
      : null,
    history: null,
    faults,
  };
  return { check, manifest: check.valid ? manifest : null };
}

/** A failed signature cannot always tell whether it or the manifest was changed. */
function blame(manifest: Manifest | null, fingerprint: string | null, signature: Buffer | null): string[] {
  if (!manifest) return [MANIFEST];
  if (signature?.length !== 64) return [SIGNATURE];
  return fingerprint === manifest.signer.fingerprint ? [MANIFEST, SIGNATURE] : [PUBLIC_KEY];
}

async function differences(members: Member[], manifest: Manifest | null): Promise<Differences> {
  const listed = new Map(manifest?.files.map((file) => [file.name, file]));
  const awaited = new Set([MANIFEST, SIGNATURE, PUBLIC_KEY, ...listed.keys()]);
  const changed: string[] = [];
  const added: string[] = [];
  for (const member of members) {
    const file = listed.get(member.name);
    // A second member of the same name is no longer awaited. With no manifest, nothing can be called added.
    if (!awaited.delete(member.name)) {
      if (manifest) added.push(member.name);
    } else if (file && (file.bytes !== member.bytes || file.sha256 !== (await member.sha256()))) {
      changed.push(member.name);
    }
  }
  return { changed: changed.map(shown), added: added.map(shown), removed: [...awaited].map(shown) };
}

/** A pack is a stranger's file, and its names reach a terminal. */
function shown(text: string): string {
  return scrubCardNumbers(escapeControls(text.length > 200 ? `${text.slice(0, 200)}…` : text));
}

function parseKey(pem: Buffer | null): KeyObject | null {
  try {
    const key = pem && createPublicKey(pem);
    return key?.asymmetricKeyType === 'ed25519' ? key : null;
  } catch {
    return null;
  }
}

function parseManifest(bytes: Buffer | null): Manifest | null {
  try {
    return bytes && manifestSchema.parse(JSON.parse(bytes.toString()));
  } catch {
    return null;
  }
}
