import { useEffect, useEffectEvent } from 'react';
import type { AppEvent, ChosenFile, Job, MenuCommand } from '../../shared/ipc.ts';
import { call } from '../data/bridge.ts';
import { addJob } from './jobs.ts';

interface Handlers {
  menu: (command: MenuCommand) => void;
  files: (files: ChosenFile[]) => void;
  showAudit: (id: string) => void;
  job: (job: Job) => void;
}

/** Listens to main, and catches up on what happened before the window loaded. */
export function useAppEvents(handlers: Handlers): void {
  const onFiles = useEffectEvent((files: ChosenFile[]) => files.length > 0 && handlers.files(files));
  const onEvent = useEffectEvent((event: AppEvent) => {
    if (event.type === 'menu') handlers.menu(event.command);
    else if (event.type === 'job') handlers.job(event.job);
    else if (event.type === 'show-audit') handlers.showAudit(event.id);
  });

  useEffect(() => {
    const takeFiles = (): void =>
      void call('takeOpenedFiles', {}).then((taken) => taken.ok && onFiles(taken.value));
    const stop = window.exposureAudit.onEvent((event) =>
      event.type === 'files-opened' ? takeFiles() : onEvent(event),
    );
    takeFiles();
    void call('jobs', {}).then((running) => running.ok && running.value.forEach(addJob));
    return stop;
  }, []);
}
