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
import {
  awaiting,
  unasked,
  type Place,
  type Plan,
  type PlannedItem,
  type Unscored,
} from '../parsed-input.ts';

/** Of an entry's addresses, those whose words a guesser is taken to try. */
const MOST_HOSTS = 10;

/** Reuse and similarity take the whole vault to see, so they are worked out before the first item. */
export function passwordPlanner(
  entries: VaultEntry[],
  plan: Plan,
  notices: Notice[],
): (place: Place, entry: VaultEntry, password: VaultPassword) => PlannedItem {
  const guessOf = (text: string): PlannedItem['guess'] =>
    mayStandIn(text) ? 'unresolved-reference' : guessIn(text, notices);
  /** Text that lost characters, or stands for another, says nothing of the password's strength or reuse. */
  const isPassword = (text: string): boolean =>
    !isRemark(text) && [undefined, 'guessed-encoding'].includes(guessOf(text) ?? undefined);
  const unscored = new Map<VaultPassword, Unscored>();
  const uses = entries.flatMap((entry) => {
    if (entry.state === 'trashed') return [];
    const hosts = entry.urls.slice(0, MOST_HOSTS).map((url) => loginHost(siteOf(url)));
    const context = [entry.title, entry.folder, ...hosts, ...entry.usernames];
    const passwords = entry.passwords.filter(({ readings }) => isPassword(readings[0]));
    for (const password of passwords) unscored.set(password, { readings: password.readings, context });
    return passwords
      .filter(({ isReference }) => !isReference)
      .map(({ readings }) => ({ password: readings[0], entry }));
  });
  plan.startScoring?.([...unscored.values()]);
  const reused = reuseGroups(uses, plan.sharedSignIns);
  const similar = similarGroups(uses.map(({ password }) => password));

  return (place, entry, vaultPassword) => {
    const { readings } = vaultPassword;
    const [password] = readings;
    if (isRemark(password))
      return { ...place, ...unasked('remark'), kind: 'password', findings: [], fingerprint: null };
    const reuseGroup = reused.get(password) ?? null;
    const similarGroup = similar.get(password) ?? null;
    const findings = passwordFindings({
      password,
      urls: entry.urls,
      isReused: reuseGroup !== null,
      isSimilar: similarGroup !== null,
      isNearExposed: (entry.oldPasswords ?? []).some(
        (old) => isNearCopy(password, old) && plan.isExposed?.(plan.fingerprint('password', old)),
      ),
      strength: null,
    });
    // A breach usually holds accents composed, however they were typed. Fingerprints and reuse go by the text as written.
    const forms = [...new Set([...readings, ...readings.map((text) => text.normalize('NFC'))])];
    const hashes = forms.map((text) => ({ sha256: hash('sha256', text), sha1: hash('sha1', text) }));
    // With two readings, a threshold is met only when both meet it.
    const meets = readings.reduce((bits, text) => bits & toBits(THRESHOLDS, thresholdsMet(text)), ~0);
    return {
      ...place,
      ...awaiting({ kind: 'password', readings: hashes, common: readings.some(isCommon) }),
      kind: 'password',
      findings,
      fingerprint: plan.fingerprint('password', password),
      guess: guessOf(password),
      ...(unscored.has(vaultPassword) && {
        password: { strength: null, weakness: null, meets, reuseGroup, similarGroup },
        unscored: unscored.get(vaultPassword),
      }),
    };
  };
}
