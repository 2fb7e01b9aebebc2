import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Corpus, CorpusAnswer } from '../corpus.ts';
import { openCorpus } from '../open-corpus.ts';
import { writeCorpus } from './write-corpus.ts';

function scratchPath(): string {
  const folder = mkdtempSync(join(tmpdir(), 'corpus-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'corpus');
}

/** Ordered `HASH:COUNT` lines. */
export function corpusLines(hashes: number, seed = 1): string[] {
  const path = scratchPath();
  writeCorpus(path, { hashes, seed });
  return readFileSync(path, 'latin1').trimEnd().split('\r\n');
}

export function fileOf(content: string | Buffer): string {
  const path = scratchPath();
  writeFileSync(path, content);
  return path;
}

export function folderOf(files: Record<string, string>): string {
  const path = scratchPath();
  mkdirSync(path);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  return path;
}

/** Closed when the test ends. */
export function opened(path: string): Corpus {
  const corpus = openCorpus(path);
  onTestFinished(() => corpus.close());
  return corpus;
}

/** The distinct outcomes of looking up each line's hash. */
export function outcomes(corpus: Corpus, lines: string[]): CorpusAnswer['outcome'][] {
  return [...new Set(lines.map((line) => corpus.find(line.slice(0, 40)).outcome))].sort();
}

export function noticeCodes({ notices }: Corpus): string[] {
  return notices.map(({ code }) => code).filter((code) => code !== 'corpus-small');
}
