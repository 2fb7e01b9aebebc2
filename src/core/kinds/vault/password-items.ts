import { hash } from 'node:crypto';
import { passwordFindings } from '../../../shared/findings.ts';
import type { Notice } from '../../../shared/notice.ts';
import { THRESHOLDS } from '../../../shared/passwords.ts';
import { guessIn } from '../../import/text/garbled.ts';
import { isRemark, mayStandIn } from '../../import/vault/entries.ts';
import type { VaultEntry, VaultPassword } from '../../import/vault/vault.ts';
import { toBits } from '../../store/item-rows.ts';
import { isCommon } from './checks/common.ts';
import { reuseGroups } from './checks/reuse.ts';
import { isNearCopy, similarGroups } from './checks/similar.ts';
import { thresholdsMet } from './checks/thresholds.ts';
import { loginHost, siteOf } from './sites.ts';
import { awaiting, unasked, type Place, type Plan, type PlannedItem } from '../parsed-input.ts';

/** How many of an entry's sites give words that a guesser is taken to try. */
const MOST_HOSTS = 10;

export interface PasswordUse {
  item: PlannedItem;
  entry: VaultEntry;
  password: VaultPassword;
}

/** With its look-up, and no more. `judgePasswords` adds the rest. */
export function passwordItem(place: Place, { readings }: VaultPassword, notices: Notice[]): PlannedItem {
  const [text] = readings;
  const item = Object.assign(place, { kind: 'password' as const, findings: [], fingerprint: null });
  if (isRemark(text)) return Object.assign(item, unasked('remark'));
  // A breach usually holds accents composed, however they were typed. Fingerprints and reuse go by the text as written.
  const forms = [...new Set([...readings, ...readings.map((reading) => reading.normalize('NFC'))])];
  const hashes = forms.map((form) => ({ sha256: hash('sha256', form), sha1: hash('sha1', form) }));
  const guess: PlannedItem['guess'] = mayStandIn(text) ? 'unresolved-reference' : guessIn(text, notices);
  const common = readings.some(isCommon);
  return Object.assign(item, awaiting({ kind: 'password', readings: hashes, common }), { guess });
}

/** Gives each item its fingerprint and findings. Reuse and similarity take the whole vault to see. */
export function judgePasswords(uses: PasswordUse[], plan: Plan): void {
  // Text that lost characters, or stands for another, says nothing of the password's strength or reuse.
  const judged = uses.filter(({ item }) => !item.guess || item.guess === 'guessed-encoding');
  for (const { item, entry, password } of judged) {
    const hosts = entry.urls.slice(0, MOST_HOSTS).map((url) => loginHost(siteOf(url)));
    const context = [entry.title, entry.folder, ...hosts, ...entry.usernames];
    item.unscored = { readings: password.readings, context };
  }
  plan.startScoring?.(judged.map(({ item }) => item));

  const own = judged
    .filter(({ password }) => !password.isReference)
    .map(({ entry, password }) => ({ password: password.readings[0], entry }));
  const reused = reuseGroups(own, plan.sharedSignIns);
  const similar = similarGroups(own.map(({ password }) => password));

  for (const {
    item,
    entry,
    password: { readings },
  } of uses) {
    const [password] = readings;
    const reuseGroup = reused.get(password) ?? null;
    const similarGroup = similar.get(password) ?? null;
    item.fingerprint = plan.fingerprint('password', password);
    item.findings = passwordFindings({
      password,
      urls: entry.urls,
      isReused: reuseGroup !== null,
      isSimilar: similarGroup !== null,
      isNearExposed: (entry.oldPasswords ?? []).some(
        (old) => isNearCopy(password, old) && plan.isExposed?.(plan.fingerprint('password', old)),
      ),
      strength: null,
    });
    if (!item.unscored) continue;
    // With two readings, a threshold is met only when both meet it.
    const meets = readings.reduce((bits, text) => bits & toBits(THRESHOLDS, thresholdsMet(text)), ~0);
    item.password = { strength: null, weakness: null, meets, reuseGroup, similarGroup };
  }
}
