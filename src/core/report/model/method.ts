import { kindTotal } from '../../../shared/audits.ts';
import type { ItemKind } from '../../../shared/verdicts.ts';
import type { Report } from './report.ts';
import { rangeFor } from './words.ts';

function applicable(sentences: (string | false)[]): string[] {
  return sentences.filter((sentence) => sentence !== false);
}

function has({ counts }: Report, kind: ItemKind): boolean {
  return kindTotal(counts, kind) > 0;
}

export function method(report: Report): string[] {
  const { audit } = report;
  const online = audit.service !== null;
  const passwords = has(report, 'password');
  return applicable([
    "The input was read on the operator's own computer. No password, password hash, full card number or security code was stored, and none is in this report.",
    passwords &&
      online &&
      'Each distinct password was hashed with SHA-256. The service was given the first 10 hex characters, and its candidates were compared locally with the whole hash.',
    passwords &&
      audit.corpus !== null &&
      'Passwords were looked up in a corpus of hashes held on the computer.',
    passwords &&
      'Passwords were compared with a built-in list of common ones. Being absent from that list alone never counts as “not found”.',
    passwords &&
      'Strength was estimated with zxcvbn on a scale of 0 to 4, where under 3 is weak. Reuse was found by comparing keyed fingerprints. Of its length, only the thresholds that a password meets were kept.',
    has(report, 'email') &&
      online &&
      'Each address was trimmed, lower-cased and hashed with SHA-256, and the service was asked about the hash.',
    has(report, 'card') &&
      online &&
      'The service was given the first 8 digits of each card, and its candidates were compared locally. A card held as its first 8 and last 4 digits can be a possible match at most.',
    audit.kind === 'vault' &&
      'Entries are ranked by the weight of the evidence against them. Entries in the trash, password history and custom fields are not checked.',
    !online && 'No exposure service answered in this audit.',
  ]);
}

export function limits(report: Report): string[] {
  const { audit } = report;
  const range = has(report, 'email') ? rangeFor(audit, 'email') : '';
  return applicable([
    audit.demo &&
      'This is a demonstration on invented data. It is no evidence about any real account or card.',
    audit.status === 'incomplete' && 'The audit is incomplete, so there may be more matches than it shows.',
    '“Not found” means that the sources which answered held no match at the time. No source knows every exposure.',
    range !== '' &&
      `Addresses were looked up only in exposures ${range}. Those outside that range are not shown.`,
    'The audit covers the input as it was on one day. It cannot show that the input was whole or current.',
    has(report, 'password') &&
      'An exposed password was seen in an exposure of some account, which need not be this one. A vault shows what was stored, not what a system enforces.',
    has(report, 'email') &&
      'An exposed address appears in leaked data. That does not show that its mailbox was entered.',
    has(report, 'card') &&
      'A matching card does not show that this organisation was the source of the leak, or that the card has been misused.',
    report.controls.length > 0 &&
      'Control results are evidence for an assessor, not an opinion on compliance. Controls are paraphrased; the official texts prevail.',
  ]);
}
