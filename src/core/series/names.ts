import { counted } from '../../shared/format.ts';
import { scrubCardNumbers, WITHHELD } from '../scrub.ts';

const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)$/;

export function auditName(given: string | undefined, files: { name: string }[]): string {
  const first = files[0]?.name ?? '';
  const fileName = files.length > 1 ? `${first} and ${counted(files.length - 1, 'more file')}` : first;
  return scrubCardNumbers(given?.trim() || fileName);
}

/** Leaves out what differs from one export to the next: `vault_2026-03-01 (2).json` gives "vault". */
export function seriesNameFor(fileName: string): string {
  const words = fileName
    .replace(WITHHELD, ' ')
    .replace(/(?:\.[a-z\d]{1,5}){1,2}$/i, '')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\d]+/u)
    .map((word) => word.replace(/^(?:[qh]\d|\d+t\d+z?|\d+z?)$|\d{2,}/g, ''));
  return words.filter((word) => word && !MONTH.test(word)).join(' ') || 'unnamed';
}
