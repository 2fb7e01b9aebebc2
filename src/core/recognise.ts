import type { Recognised } from '../shared/audits.ts';
import { namingFile, UserError } from '../shared/errors.ts';
import type { InputFiles } from './engine-inputs.ts';
import { listZip } from './import/containers/zip.ts';
import { guessKind } from './import/guess-kind.ts';
import { containerOf } from './import/sniff.ts';
import { MANIFEST, SIGNATURE } from './report/pack/manifest.ts';
import { openFiles } from './run/open-input.ts';

/** Says what the first of the files is. It sees plaintext, so it belongs in an audit's process. */
export async function recognise({ files, ...unlocking }: InputFiles): Promise<Recognised> {
  const content = await contentOf({ files: files.slice(0, 1), ...unlocking });
  let count = 1;
  while ((content === 'cards' || content === 'unclear') && count < files.length) {
    const next = await contentOf({ files: files.slice(count, count + 1), ...unlocking }).catch(
      (error: unknown) => {
        // Any other refusal is told when that file's turn comes.
        if (error instanceof UserError && error.code !== 'password-needed') return undefined;
        throw namingFile(error, count, files.length);
      },
    );
    if (next !== content) break;
    count++;
  }
  return { content, files: count };
}

async function contentOf(input: InputFiles): Promise<Recognised['content']> {
  const [file] = await openFiles(input);
  if (!file) return 'unclear';
  const members = (await containerOf(file)) === 'zip' ? await listZip(file).catch(() => []) : [];
  const isPack = [MANIFEST, SIGNATURE].every((name) => members.some(({ path }) => path === name));
  return isPack ? 'pack' : guessKind(file, input.password);
}
