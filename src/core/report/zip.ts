import { Readable, type PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import type { Content } from './write-whole.ts';

/** Resolves once the member has been read to its end. */
export type AddMember = (name: string, content: Content) => Promise<void>;

/** A zip that is made as it is read, so that no member is ever whole in memory, or on disk by itself. */
export function zipOf(fill: (add: AddMember) => Promise<void>): Content {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  fill((name, content) => {
    const stream = Readable.from(content, { objectMode: false });
    zip.addReadStream(stream, name, { mode: 0o100600 });
    return finished(stream);
  }).then(() => zip.end(), fail);
  return output;
}
