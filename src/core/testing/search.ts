import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Searches every file under a folder for these texts, every millisecond and whenever it is told to. */
export function searchWhile(folder: string, texts: string[]) {
  const [found, files] = [new Set<string>(), new Set<string>()];
  function look() {
    for (const name of attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? []) {
      // Closing a file would drop this process's lock on it.
      const content = name.endsWith('.lock') ? undefined : attempt(() => readFileSync(join(folder, name)));
      if (content?.length) files.add(name);
      for (const text of texts) if (content?.includes(text)) found.add(`${text} in ${name}`);
    }
  }
  const timer = setInterval(look, 1).unref();
  return {
    look,
    /** Gives each find, and every file that was searched. */
    end() {
      clearInterval(timer);
      look();
      return { found: [...found], files: [...files] };
    },
  };
}

/** Files come and go meanwhile. */
function attempt<Value>(read: () => Value) {
  try {
    return read();
  } catch {
    return undefined;
  }
}
