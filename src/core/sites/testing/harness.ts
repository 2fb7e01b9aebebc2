import { join } from 'node:path';
import { strong, type Login } from '../../testing/inputs.ts';
import { serving } from '../../testing/tasks.ts';
import { updateSiteLists } from '../update.ts';
import { inventedLists, writeLists, type Listed } from './lists.ts';

/** A harness on 1 March 2026 that has read these lists from a folder. `list` replaces them, and checks no vault. */
export async function withLists(listed: Listed) {
  const h = await serving({});
  const list = (next: Listed) =>
    updateSiteLists(h.folder, {
      from: writeLists(join(h.folder, '..', 'lists'), inventedLists(next)),
      now: h.now(),
    });
  await list(listed);
  return Object.assign(h, { list });
}

export function login(title: string, url: string, others: Partial<Login> = {}): Login {
  return { title, url, password: strong(title), ...others };
}
