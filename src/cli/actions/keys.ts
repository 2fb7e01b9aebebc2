import { keyId, recoveryKeyOf, recoveryTools, unlockTools } from '../../core/index.ts';
import { RECOVERY_KEY_ADVICE } from '../../shared/workspaces.ts';
import type { Session } from '../session.ts';
import { prompt, secretFrom } from '../terminal/input.ts';
import { paragraph, step, verbatim } from '../terminal/layout.ts';

export async function show(session: Session): Promise<void> {
  const keys = await session.keys();
  const { dataKey, databaseKey, keyFile } = keys;
  const recoveryKey = recoveryKeyOf(keys);
  const { name } = session.workspace();
  const value = { dataKey: dataKey.lasting ? dataKey.hex : null, databaseKey, recoveryKey, keyFile };
  await session.output.result(value, () => [
    ...paragraph(`The recovery key of the workspace “${name}”:`),
    '',
    verbatim(recoveryKey),
    '',
    ...paragraph(RECOVERY_KEY_ADVICE),
    ...(keyFile
      ? paragraph('This workspace keeps it in a file, and gets a new one when that file goes.')
      : []),
  ]);
}

export async function restore(
  session: Session,
  { passwordStdin }: { passwordStdin?: boolean },
): Promise<void> {
  const { folder, name } = session.workspace();
  const given = await secretFrom('The recovery key', passwordStdin, () =>
    prompt('Recovery key (hidden): ', { hidden: true }),
  );
  await (await recoveryTools()).restoreKey(session.keyStores(), folder, given);
  const { keyFile } = await session.keys();
  await session.output.result({ workspace: name, restored: true, keyFile }, () => [
    ...paragraph(`The workspace “${name}” opens. Its key is in ${keyFile ?? "the system's keychain."}`),
    ...step('See its audits:', 'list'),
  ]);
}

export async function usePresent(session: Session): Promise<void> {
  const { folder, name } = session.workspace();
  const { unlockWorkspace } = await unlockTools();
  const { origin, keyFile, notes } = await unlockWorkspace(session.keyStores(), folder, {
    usePresentKey: true,
  });
  await session.output.result({ workspace: name, dataKey: origin, keyFile }, () =>
    paragraph(notes.join(' ') || `The workspace “${name}” is already under the key at hand.`),
  );
}

export async function setAside(session: Session): Promise<void> {
  const { folder, name } = session.workspace();
  const path = await (await recoveryTools()).setAside(session.keyStores(), folder);
  await session.output.result({ workspace: name, setAside: path }, () => [
    ...paragraph(`The workspace “${name}” starts afresh. Its database is kept in:`),
    verbatim(path),
    ...paragraph('To open it again, set EXPOSURE_AUDIT_HOME to that folder.'),
  ]);
}

/** Once for each key, after the first real audit, and only to a person at a terminal. */
export async function askToKeepRecoveryKey(session: Session): Promise<void> {
  const { output } = session;
  if (output.json || output.quiet || !process.stderr.isTTY) return;
  const { queries } = await session.engine();
  const id = keyId(recoveryKeyOf(await session.keys()));
  if (queries.settings({}).recoveryKeyAsked === id || queries.listAudits({}).every(({ demo }) => demo))
    return;
  output.tell([
    '',
    ...step('Your audits are encrypted, and are lost if their key is. Keep a copy of it:', 'key show'),
  ]);
  queries.saveSettings({ recoveryKeyAsked: id });
}
