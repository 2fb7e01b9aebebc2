import { statSync } from 'node:fs';
import { DEMO_CORPUS } from '../../../shared/corpus.ts';
import { isCompactCorpus } from './compact/folder.ts';
import { openCompact } from './compact/open-compact.ts';
import { faultNotice, refusal, sizeNotices, unreadableCorpus, type Fault } from './messages.ts';
import { openPrefixFolder } from './prefix-folder.ts';
import { openSingleFile } from './single-file.ts';
import type { Corpus, LayoutReader, Search } from './corpus.ts';

/** `notices` grows as searches meet faults, so read it after the last one. */
export function openCorpus(path: string): Corpus {
  const reader = openLayout(path);
  const { estimatedHashes, compact } = reader;
  const notices = compact?.demo ? [{ code: 'corpus-demo', text: DEMO_CORPUS }] : sizeNotices(estimatedHashes);
  const report = (fault: Fault): void => {
    if (!notices.some(({ code }) => code === fault)) notices.push(faultNotice(fault));
  };
  reader.faults.forEach(report);
  let isOpen = true;
  return {
    estimatedHashes,
    compact,
    notices,
    find(sha1) {
      if (!/^[\da-f]{40}$/i.test(sha1)) throw new TypeError('A SHA-1 hash has 40 hex digits.');
      const result = isOpen ? search(reader, sha1.toUpperCase()) : 'corpus-read-failed';
      if (typeof result === 'number')
        return result > 0 ? { outcome: 'found', count: result } : { outcome: 'absent' };
      report(result);
      return { outcome: 'unknown' };
    },
    close() {
      if (isOpen) reader.close();
      isOpen = false;
    },
  };
}

function openLayout(path: string): LayoutReader {
  try {
    const info = statSync(path);
    if (isCompactCorpus(path)) return openCompact(path);
    if (info.isDirectory()) return openPrefixFolder(path);
    if (!info.isFile()) throw refusal('not-a-corpus');
    return openSingleFile(path, info.size);
  } catch (error) {
    throw unreadableCorpus(error);
  }
}

/** A system error names the prefix file, which is part of a password's hash, so it goes no further. */
function search(reader: LayoutReader, hash: string): Search {
  try {
    return reader.search(hash);
  } catch {
    return 'corpus-read-failed';
  }
}
