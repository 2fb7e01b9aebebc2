import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { UserError } from '../../../../shared/errors.ts';
import { sourceFromBytes } from '../../source-file.ts';
import { openVault } from '../open-vault.ts';
import type { Vault, VaultOptions } from '../vault.ts';

/** Bytes and text are taken as they are; anything else is written as JSON. */
export function bytesOf(content: unknown): Buffer {
  if (Buffer.isBuffer(content)) return content;
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content, null, 2));
}

export function open(content: unknown, options: VaultOptions = {}): Promise<Vault> {
  return openVault(sourceFromBytes('export', bytesOf(content)), options);
}

/** The vault, or our own error. Any other error fails the test. */
export function outcome(content: unknown, options: VaultOptions = {}): Promise<Vault | UserError> {
  return open(content, options).catch((error: unknown) => {
    if (error instanceof UserError) return error;
    throw error;
  });
}

export async function refusal(content: unknown, options: VaultOptions = {}): Promise<UserError> {
  const result = await outcome(content, options);
  if (result instanceof UserError) return result;
  throw new Error(`Expected a refusal, but it opened as ${result.formatId}`);
}

export function passwordsOf({ entries }: Vault): string[] {
  return entries.flatMap((entry) => entry.passwords.flatMap(({ readings }) => readings));
}

export function zipOf(members: Record<string, unknown>, compress = true): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(members)) {
    zip.addBuffer(bytesOf(content), path, { compress, mtime: new Date(2024, 0, 1) });
  }
  zip.end();
  return buffer(zip.outputStream);
}
