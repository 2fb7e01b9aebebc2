import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UserError } from '../../../shared/errors.ts';

/** Inflates only as fast as the caller reads, so the caller can stop at a limit. */
export async function* gunzip(
  chunks: AsyncIterable<Buffer>,
  damaged: () => UserError,
): AsyncGenerator<Buffer> {
  try {
    // A failure anywhere in the pipeline also fails the iteration, which is where it is handled.
    yield* pipeline(chunks, createGunzip({ chunkSize: 256 * 1024 }), () => {}) as AsyncIterable<Buffer>;
  } catch (error) {
    throw error instanceof UserError ? error : damaged();
  }
}
