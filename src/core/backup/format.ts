// A backup is an age file with a passphrase. Inside are one line of JSON, the header, and then a SQLite database.
import { ReadableStream as NodeStream } from 'node:stream/web';
import { z } from 'zod';
import { KEY_FORM } from '../secrets/keys.ts';

export const BACKUP_TYPE = 'exposure-audit-backup';
export const BACKUP_FORMAT = 1;

/** The fields that the header has in every format of backup. */
export const versionSchema = z.object({ type: z.literal(BACKUP_TYPE), format: z.int().min(1) });

export const headerSchema = versionSchema.extend({
  createdAt: z.iso.datetime(),
  dataKey: z.object({
    hex: z.string().regex(KEY_FORM),
    salt: z.string().max(64).nullable(),
    /** The workspace had no lasting key. The format needs one, so `hex` is random and nothing was made under it. */
    unused: z.literal(true).optional(),
  }),
  databaseBytes: z.int().min(1),
});
export type Header = z.infer<typeof headerSchema>;

/** A web stream, for the age library. Node's class is the global one, whose declaration lacks `from`. */
export function webStream(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  return NodeStream.from(chunks) as ReadableStream<Uint8Array>;
}
