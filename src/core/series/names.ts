import type { Choices } from '../../shared/audits.ts';
import { counted } from '../../shared/format.ts';
import { scrubCardNumbers, WITHHELD } from '../scrub.ts';

const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)$/;

/** What an audit is called, and the source whose trend it joins. */
export function auditNames(choices: Choices, files: { name: string }[]): { name: string; source: string } {
  const first = files[0]?.name ?? '';
  const fileName = files.length > 1 ? `${first} and ${counted(files.length - 1, 'more file')}` : first;
  return {
    name: scrubCardNumbers(choices.name?.trim() || fileName),
    source: scrubCardNumbers(choices.source?.trim() || sourceOf(first)),
  };
}

/** Leaves out what differs from one export to the next: `vault_2026-03-01 (2).json` gives "vault". */
function sourceOf(fileName: string): string {
  const words = fileName
    .replace(WITHHELD, ' ')
    .replace(/(?:\.[a-z\d]{1,5}){1,2}$/i, '')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\d]+/u)
    .map((word) => word.replace(/^(?:[qh]\d|\d+t\d+z?|\d+z?)$|\d{2,}/g, ''));
  return words.filter((word) => word && !MONTH.test(word)).join(' ') || 'unnamed';
}
