import { sniff } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { readJsonVault } from './json/read-json-vault.ts';
import { readVaultTable } from './tables/read-vault-table.ts';
import type { Vault, VaultOptions } from './vault.ts';

/** Reads any supported export, recognised by its content. */
export async function openVault(file: SourceFile, options: VaultOptions): Promise<Vault> {
  return (await sniff(file)) === 'json' ? readJsonVault(file) : readVaultTable(file, options);
}
