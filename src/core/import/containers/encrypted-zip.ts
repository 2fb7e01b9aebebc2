import { ERR_INVALID_PASSWORD, Reader, ZipReader } from '@zip.js/zip.js';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { alteredFile, passwordRefusal, tooLargeInside } from './refusals.ts';

class SourceReader extends Reader<SourceFile> {
  readonly #file: SourceFile;

  constructor(file: SourceFile) {
    super(file);
    this.#file = file;
    this.size = file.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    return new Uint8Array(await this.#file.slice(start, length));
  }
}

/** The member that starts at `offset`, whole and verified. yauzl, which reads the others, has no ciphers. */
export async function decryptZipMember(
  file: SourceFile,
  offset: number,
  password: string | undefined,
): Promise<Buffer[]> {
  if (!password) throw passwordRefusal('zip file', password);
  const zip = new ZipReader(new SourceReader(file), { password, checkSignature: true, useWebWorkers: false });
  const entries = await zip.getEntries().catch(() => []);
  const entry = entries.find((each) => each.offset === offset);
  if (!entry || entry.directory) throw alteredFile('zip file');
  if (entry.uncompressedSize > LIMITS.unpackedBytes) throw tooLargeInside(LIMITS.unpackedBytes);

  const chunks: Buffer[] = [];
  try {
    await entry.getData(
      new WritableStream<Uint8Array>({ write: (chunk) => void chunks.push(Buffer.from(chunk)) }),
    );
  } catch (error) {
    const isPassword = error instanceof Error && error.message === ERR_INVALID_PASSWORD;
    throw isPassword ? passwordRefusal('zip file', password) : alteredFile('zip file');
  }
  return chunks;
}
