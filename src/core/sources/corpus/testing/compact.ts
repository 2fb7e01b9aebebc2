import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildCorpus } from '../compact/build.ts';
import { sha1, writeCorpus } from './write-corpus.ts';

/** A password whose SHA-1 starts with these few digits, and so falls in the first shards of a download. */
export function passwordUnder(digits: string): string {
  let tries = 0;
  while (!sha1(`Tq7#vLx9-wharf-${tries}`).startsWith(digits)) tries++;
  return `Tq7#vLx9-wharf-${tries}`;
}

/** Fills `folder` with a download that lacks only its first shards, which saves a test a million requests. */
export async function nearlyDownloaded(folder: string, missingShards: number): Promise<string> {
  writeCorpus(`${folder}.txt`, { hashes: 1000 });
  await buildCorpus(`${folder}.txt`, folder);
  const shards = Array.from({ length: missingShards }, (_, shard) => shard);
  for (const shard of shards)
    rmSync(join(folder, `${shard.toString(16).toUpperCase().padStart(3, '0')}.bin`));
  const path = join(folder, 'corpus.json');
  const manifest = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...manifest, download: { startedAt: manifest.date, shards } }));
  return folder;
}
