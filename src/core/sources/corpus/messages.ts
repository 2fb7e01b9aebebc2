import { systemCode, UserError } from '../../../shared/errors.ts';
import type { Notice } from '../../../shared/notice.ts';

const DOWNLOAD = "Download the SHA-1 list with Have I Been Pwned's downloader, and let it finish.";
const UNANSWERED = 'Passwords that would be there get no answer from it. Download it again.';

const REFUSALS = {
  'corpus-not-found': [
    'The corpus does not exist.',
    'Check its name and folder, and that its disk is connected.',
  ],
  'corpus-empty': ['The corpus is empty.', DOWNLOAD],
  'corpus-ntlm': ['The corpus holds NTLM hashes, not SHA-1.', DOWNLOAD],
  'corpus-unordered': [
    'The corpus is not in order of hash, so it cannot be searched. It may be the list ordered by count.',
    DOWNLOAD,
  ],
  'corpus-archive': ['The corpus is a compressed archive.', 'Unpack it, and choose the text file inside.'],
  'corpus-prefix-file': [
    'This is one prefix file of a corpus, or several joined without their prefixes.',
    'Choose the folder that holds the prefix files.',
  ],
  'corpus-no-prefix-files': [
    'The folder has no prefix files, which are named 00000.txt to FFFFF.txt.',
    'Choose the folder that holds them or, if the corpus is one file, the file itself.',
  ],
  'not-a-corpus': [
    'This is not a password corpus: its lines are not a SHA-1 hash, a colon and a count.',
    DOWNLOAD,
  ],
} as const;

const FAULTS = {
  'corpus-starts-late': `The start of the corpus is missing. ${UNANSWERED}`,
  'corpus-cut-off': `The end of the corpus is missing, as when a download is cut short. ${UNANSWERED}`,
  'corpus-hole': `A stretch of the corpus is missing. ${UNANSWERED}`,
  'corpus-damaged': `Part of the corpus is damaged. ${UNANSWERED}`,
  'corpus-disorder': `Part of the corpus is out of order. ${UNANSWERED}`,
  'corpus-files-missing': `Some of the corpus's prefix files are missing or empty. ${UNANSWERED}`,
  'corpus-read-failed':
    'Part of the corpus could not be read, so some passwords got no answer from it. Check its disk.',
  'corpus-too-few':
    'The corpus has too few hashes to tell whether it is whole. It can show a password to be exposed, and nothing else.',
} as const;

/** Why the corpus cannot say whether it lists a hash. */
export type Fault = keyof typeof FAULTS;

/** About a quarter of the full download. */
const FEWEST_IN_A_DOWNLOAD = 500_000_000;

export function refusal(code: keyof typeof REFUSALS): UserError {
  const [message, remedy] = REFUSALS[code];
  return new UserError(code, message, remedy);
}

export function unreadableCorpus(error: unknown): UserError {
  const code = systemCode(error);
  if (code === 'ENOENT' || code === 'ENOTDIR') return refusal('corpus-not-found');
  return new UserError(
    'corpus-unreadable',
    `The corpus could not be read (${code ?? 'unknown cause'}).`,
    'Check that you have permission to read it, and that its disk is connected.',
  );
}

export function faultNotice(code: Fault): Notice {
  return { code, text: FAULTS[code] };
}

export function sizeNotices(hashes: number): Notice[] {
  if (hashes >= FEWEST_IN_A_DOWNLOAD) return [];
  const about = hashes.toLocaleString('en-GB', { maximumSignificantDigits: 2 });
  const text = `The corpus holds about ${about} ${hashes === 1 ? 'hash' : 'hashes'}, and the full download about 2 billion. A password that is not found in it may still be in the full list.`;
  return [{ code: 'corpus-small', text }];
}
