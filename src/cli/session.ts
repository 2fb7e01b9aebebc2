import {
  chosenWorkspace,
  dataFolder,
  openKeyStores,
  unlockTools,
  type KeyStores,
  type Workspace,
  type WorkspaceKeys,
} from '../core/index.ts';
import type { Engine } from '../core/engine-api.ts';
import { EXIT } from './exit-status.ts';
import type { Output } from './terminal/output.ts';
import type { Cancellable } from './terminal/signals.ts';

/** What one run of the command line gives its command. */
export interface Session {
  env: NodeJS.ProcessEnv;
  output: Output;
  cancellable: Cancellable;
  /** The value of `--workspace`. */
  workspaceOption?: string;
  /** Refuses a name that no workspace has. */
  workspace: () => Workspace;
  keyStores(): KeyStores;
  /** The first call also encrypts what an earlier release left plain. */
  keys(): Promise<WorkspaceKeys>;
  /** Loaded and opened on first use, so that `--help` and `verify` need no database. */
  engine(): Promise<Engine>;
  status: number;
  statusIfFailed: number;
  statusIfCancelled: number;
  close: () => void;
}

export function createSession(env: NodeJS.ProcessEnv, output: Output, cancellable: Cancellable): Session {
  let stores: KeyStores | undefined;
  let keys: Promise<WorkspaceKeys> | undefined;
  let engine: Engine | undefined;

  async function unlock(): Promise<WorkspaceKeys> {
    const { encryptReleased, unlockWorkspace } = await unlockTools();
    const home = dataFolder(env);
    const { folder } = session.workspace();
    try {
      const found = await unlockWorkspace(session.keyStores(), folder);
      found.notes.forEach(output.note);
      return found;
    } finally {
      (await encryptReleased(session.keyStores(), home, folder)).forEach(output.note);
    }
  }

  const session: Session = {
    env,
    output,
    cancellable,
    workspace: () => chosenWorkspace(env, session.workspaceOption),
    keyStores() {
      // For its message, should the folder be impossible to make.
      dataFolder(env);
      return (stores ??= openKeyStores(env));
    },
    keys: () => (keys ??= unlock()),
    async engine() {
      const [{ openEngine }, { databaseKey }] = await Promise.all([
        import('../core/engine.ts'),
        session.keys(),
      ]);
      return (engine ??= openEngine(session.workspace().folder, databaseKey));
    },
    status: EXIT.done,
    statusIfFailed: EXIT.refused,
    statusIfCancelled: EXIT.interrupted,
    close: () => engine?.close(),
  };
  return session;
}
