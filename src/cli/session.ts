import { chosenWorkspace, dataFolder, type Workspace } from '../core/index.ts';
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
  /** Loaded and opened on first use, so that `--help` and `verify` need no database. */
  engine(): Promise<Engine>;
  status: number;
  statusIfFailed: number;
  statusIfCancelled: number;
  close(): void;
}

export function createSession(env: NodeJS.ProcessEnv, output: Output, cancellable: Cancellable): Session {
  let engine: Engine | undefined;
  const session: Session = {
    env,
    output,
    cancellable,
    workspace: () => chosenWorkspace(env, session.workspaceOption),
    async engine() {
      const { openEngine } = await import('../core/engine.ts');
      if (engine) return engine;
      // For its message, should the folder be impossible to make.
      dataFolder(env);
      applyRetention((engine = openEngine(session.workspace().folder)), output);
      return engine;
    },
    status: EXIT.done,
    statusIfFailed: EXIT.refused,
    statusIfCancelled: EXIT.interrupted,
    close: () => engine?.close(),
  };
  return session;
}

export function applyRetention({ queries }: Engine, output: Output): void {
  const removed = queries.applyRetention({});
  if (removed) output.note(removed);
}
