import { leftOutNotice } from '../../import/left-out.ts';
import type { SourceFile } from '../../import/source-file.ts';
import { openVault } from '../../import/vault/open-vault.ts';
import { vaultEntry, type VaultOptions } from '../../import/vault/vault.ts';
import { WITHHELD } from '../../scrub.ts';
import type { ParsedInput } from '../parsed-input.ts';
import { canDefer } from './checks/scoring.ts';
import { planVault } from './plan.ts';
import { redactionFor } from './redaction.ts';

export async function parseVault(file: SourceFile, options: VaultOptions, today: Date): Promise<ParsedInput> {
  const vault = await openVault(file, options);
  const { entries, formatId, formatName, encrypted, columns, notices, leftOut = [] } = vault;
  const redaction = redactionFor(entries);
  for (const [sheet, parts] of Map.groupBy([...entries, ...leftOut], (part) => part.sheet)) {
    if (sheet && redaction.secretsOf(vaultEntry({})).areIn(sheet))
      for (const part of parts) part.sheet = WITHHELD;
  }
  const toPlan = { entries, notices, today };
  return {
    kind: 'vault',
    identity: vault.identity,
    isIdentityShared: vault.isIdentityShared,
    columns: columns ?? null,
    batches: (plan) => [planVault(toPlan, redaction, plan).secondPass()],
    deferred: canDefer(entries.flatMap(({ passwords }) => passwords).length)
      ? { vault: toPlan, firstPass: (plan) => planVault(toPlan, redaction, plan).items }
      : undefined,
    files: () => [{ formatId, formatName, entries: entries.length, plaintext: !encrypted }],
    notices: () => [...leftOut.map(leftOutNotice), ...notices],
  };
}
