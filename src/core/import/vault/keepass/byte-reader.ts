import { UserError } from '../../../../shared/errors.ts';

/** Takes exact lengths from a stream of chunks. Running out is damage. */
export interface ByteReader {
  read(length: number): Promise<Buffer>;
  skip(length: number): Promise<void>;
  rest(): AsyncGenerator<Buffer>;
  close(): Promise<void>;
}

export function damagedDatabase(): UserError {
  return new UserError(
    'damaged-file',
    'The KeePass database is damaged or incomplete.',
    'Copy it again, or save it again from KeePass, or use a backup.',
  );
}

export function byteReader(chunks: AsyncIterable<Buffer>): ByteReader {
  const source = chunks[Symbol.asyncIterator]();
  let held: Buffer = Buffer.alloc(0);

  async function refill(): Promise<boolean> {
    while (held.length === 0) {
      const next = await source.next();
      if (next.done) return false;
      held = next.value;
    }
    return true;
  }

  function cut(length: number): Buffer {
    const piece = held.subarray(0, length);
    held = held.subarray(piece.length);
    return piece;
  }

  async function take(length: number, consume: (piece: Buffer) => void): Promise<void> {
    for (let left = length; left > 0;) {
      if (!(await refill())) throw damagedDatabase();
      const piece = cut(left);
      left -= piece.length;
      consume(piece);
    }
  }

  return {
    async read(length) {
      const pieces: Buffer[] = [];
      await take(length, (piece) => pieces.push(piece));
      return Buffer.concat(pieces);
    },
    skip: (length) => take(length, () => {}),
    async *rest() {
      while (await refill()) yield cut(held.length);
    },
    async close() {
      await source.return?.();
    },
  };
}
