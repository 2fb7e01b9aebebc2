import { isDeepStrictEqual } from 'node:util';
import type { AuditInput } from '../../core/engine-api.ts';
import { scrubCardNumbers } from '../../core/index.ts';
import { sampleFile } from '../../sandbox/samples.ts';
import type { AuditSummary, Choices, Preview } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import type { CallInput } from '../../shared/ipc.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { WorkerProcess } from '../processes/worker-process.ts';
import { accessFor, inputFiles } from './audit-access.ts';
import type { Context } from './context.ts';

/** An input that is open in a process of its own, and not yet audited. */
interface OpenDraft {
  worker: WorkerProcess;
  sample: boolean;
  /** The audit's name if the user gives none. Known after the first preview, and from the start for a sample. */
  defaultName?: string;
  /** The audit that it repeats, if any. */
  earlier?: AuditSummary[];
  /** Its process may have a password manager's program running. */
  mayRunProgram?: boolean;
  /** The input whose kind its process has told, and that it has yet to open. */
  recognised?: Unlocking['input'];
}

type Unlocking = Pick<CallInput<'openDraft'>, 'input' | 'password' | 'keyFile'>;

export function draftHandlers(
  context: Context,
): Pick<Handlers, 'recogniseInput' | 'openDraft' | 'previewDraft' | 'discardDraft' | 'startDraft'> {
  let draft: OpenDraft | null = null;

  /**
   * The password and key file, kept so that a change of kind, columns or encoding need not ask for the
   * password again.
   */
  let unlocked: Unlocking | null = null;

  function unlock({ input, password, keyFile }: Unlocking): Unlocking {
    if (password !== undefined || !unlocked || !startsAlike(input, unlocked.input))
      unlocked = { input, password, keyFile };
    return { ...unlocked, input };
  }

  function discard(): null {
    unlocked = null;
    return close();
  }

  function close(): null {
    // Killing the process would leave that program behind.
    if (draft?.mayRunProgram) draft.worker.cancel();
    void (draft?.mayRunProgram ? draft.worker.end() : draft?.worker.kill());
    draft = null;
    return null;
  }

  function current(): OpenDraft {
    if (draft) return draft;
    throw new UserError('draft-closed', 'The file is no longer open.', 'Choose it again.');
  }

  async function preview(open: OpenDraft, choices: Choices, pwned?: true): Promise<Preview> {
    return open.worker.perform(
      'preview',
      { ...named(open, choices), pwned },
      await accessFor(context, open.sample, open.earlier),
    );
  }

  // No page is left to start it, so its plaintext need not live on.
  context.window.onPageGone(discard);
  return {
    async recogniseInput(request) {
      close();
      const input = inputFiles(context, { ...request.input, password: unlock(request).password });
      const open: OpenDraft = { worker: context.processes.startAuditProcess(), sample: false };
      draft = open;
      try {
        const found = await open.worker.perform('recognise', input);
        open.recognised = request.input;
        return found;
      } catch (error) {
        if (draft === open) close();
        throw error;
      }
    },
    async openDraft(request) {
      // The process that told the input's kind has what it decrypted, so it goes on to open it.
      if (!draft?.recognised || !startsAlike(draft.recognised, request.input)) close();
      const input = auditInput(context, { ...request, ...unlock(request) });
      const sample = input.sample === true;
      const defaultName = sample ? sampleFile(input.kind).name : undefined;
      const worker = draft?.worker.isUsable() ? draft.worker : context.processes.startAuditProcess();
      const open: OpenDraft = { worker, sample, defaultName };
      open.mayRunProgram = 'manager' in request.input || 'repeats' in request.input;
      draft = open;
      try {
        if (input.repeats) open.earlier = [await context.processes.query('audit', { id: input.repeats })];
        await Promise.all([
          open.worker.perform('holdInput', input),
          sample ? context.processes.sandboxAccount() : context.secrets.reload(),
        ]);
        const shown = await preview(open, {});
        open.defaultName = shown.name;
        return shown;
      } catch (error) {
        if (draft === open) close();
        throw error;
      }
    },
    previewDraft: ({ choices, pwned }) => preview(current(), choices, pwned),
    discardDraft: discard,
    startDraft(request) {
      const open = current();
      const { worker, sample } = open;
      const choices = named(open, request.choices);
      draft = unlocked = null;
      return context.jobs.start({
        name: scrubCardNumbers(choices.name ?? open.defaultName ?? ''),
        demo: sample,
        auditId: null,
        worker,
        work: accessFor(context, sample, open.earlier).then((access) =>
          worker.perform('run', choices, access),
        ),
      });
    },
  };
}

/** Of several files, an audit takes the first, with or without those after it. A vault and its cached copy are alike. */
function startsAlike(one: Unlocking['input'], other: Unlocking['input']): boolean {
  return 'files' in one && 'files' in other
    ? one.files[0] === other.files[0]
    : isDeepStrictEqual({ ...one, cached: null }, { ...other, cached: null });
}

/** The engine names an audit after its file, but a sample has a title. */
function named({ sample, defaultName }: OpenDraft, choices: Choices): Choices {
  return { ...choices, name: choices.name?.trim() || (sample ? defaultName : undefined) };
}

function auditInput(context: Context, request: CallInput<'openDraft'>): AuditInput {
  const { kind, input, columns, encoding, password, keyFile } = request;
  if ('manager' in input)
    return { kind: 'vault', password, cached: input.cached, files: [{ manager: input.manager }] };
  if ('repeats' in input) return { kind, ...input, ...inputFiles(context, { password, keyFile }) };
  return 'sample' in input
    ? { kind, columns, sample: true, files: [{ path: sampleFile(kind).path }] }
    : { kind, columns, encoding, ...inputFiles(context, { ...input, password, keyFile }) };
}
