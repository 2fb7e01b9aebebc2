import { systemCode, UserError } from '../../../shared/errors.ts';
import type { Notice } from '../../../shared/notice.ts';

const DOWNLOAD = 'Download the SHA-1 list in Settings, or with "exposure-audit corpus download".';
const OTHER_FOLDER = 'Choose a new or empty folder.';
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
    'Choose the folder that holds them or, if the corpus is one file, the file itself. Prefix files in sub-folders need "exposure-audit corpus build" first.',
  ],
  'not-a-corpus': [
    'This is not a password corpus: its lines are not a SHA-1 hash, a colon and a count.',
    DOWNLOAD,
  ],
  'corpus-prefix-twice': [
    'The folder has two files for the same prefix.',
    'Choose the folder of one SHA-1 download.',
  ],
  'corpus-not-compact': [
    'This is not a compact corpus, and only those have checksums.',
    'Choose the folder that holds corpus.json, or make one with "exposure-audit corpus build".',
  ],
  'corpus-already-compact': ['The corpus is compact already.', 'Use its folder as it is, or copy it.'],
  'corpus-half-built': [
    'The build of this corpus did not finish.',
    'Run "exposure-audit corpus build" again.',
  ],
  'corpus-newer': ['The corpus was written by a newer release of Exposure Audit.', 'Update Exposure Audit.'],
  'corpus-manifest-damaged': [
    "The corpus's corpus.json is damaged.",
    'Copy it again, or delete that one file and run the download or build again.',
  ],
  'corpus-not-a-folder': ['A compact corpus needs a folder, and this is a file.', OTHER_FOLDER],
  'corpus-folder-in-use': ['The folder holds other files.', OTHER_FOLDER],
  'corpus-busy': ['Another download or build is writing to this folder.', 'Let it finish, or stop it.'],
  'corpus-file-in-use': [
    "Another program keeps one of the corpus's files open, so it could not be replaced.",
    'Close that program, or let a virus scan or a copy finish, and run this again. A download keeps what it has.',
  ],
  'corpus-would-lose-ranges': [
    "Parts of the text are missing or damaged, and the folder's corpus has more whole ranges, so it was left as it was.",
    'Download the text again, or build into a new folder.',
  ],
  'corpus-is-demo': [
    "The folder holds the sandbox's invented hashes, which cannot be mixed with real ones.",
    OTHER_FOLDER,
  ],
  'corpus-is-real': [
    'The sandbox answered, and its invented hashes cannot be mixed into a real corpus.',
    'Unset EXPOSURE_AUDIT_PWNED_URL, or choose a new folder.',
  ],
} as const;

const FAULTS = {
  'corpus-starts-late': `The start of the corpus is missing. ${UNANSWERED}`,
  'corpus-cut-off': `The end of the corpus is missing, as when a download is cut short. ${UNANSWERED}`,
  'corpus-hole': `Part of the corpus is missing. ${UNANSWERED}`,
  'corpus-damaged': `Part of the corpus is damaged. ${UNANSWERED}`,
  'corpus-disorder': `Part of the corpus is out of order. ${UNANSWERED}`,
  'corpus-files-missing': `Some of the corpus's prefix files are missing or empty. ${UNANSWERED}`,
  'corpus-ranges-missing': `Some of the corpus's ranges are missing, which "exposure-audit corpus check" lists. ${UNANSWERED}`,
  'corpus-read-failed':
    'Part of the corpus could not be read, so some passwords got no answer from it. Check its disk.',
  'corpus-too-few':
    'The corpus has too few hashes to tell whether it is whole. It can show a password to be exposed, and nothing else.',
} as const;

/** Why the corpus cannot say whether it lists a hash. */
export type Fault = keyof typeof FAULTS;

/** A corpus with fewer hashes gets a notice. It is about a quarter of the full download. */
const FEWEST_IN_A_DOWNLOAD = 500_000_000;

export function refusal(code: keyof typeof REFUSALS): UserError {
  const [message, remedy] = REFUSALS[code];
  return new UserError(code, message, remedy);
}

export function unreadableCorpus(error: unknown): UserError {
  if (error instanceof UserError) return error;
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
