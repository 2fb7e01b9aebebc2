import { z } from 'zod';

export const MANIFEST = 'manifest.json';
export const SIGNATURE = 'manifest.sig';
export const PUBLIC_KEY = 'signer.pem';

/** Far above a report of the largest audit, and a bound on the work that a crafted pack can cause. */
const MAX_MEMBER_BYTES = 16 * 2 ** 30;
const digest = z.string().regex(/^[\da-f]{64}$/);

export const manifestSchema = z.object({
  format: z.literal('exposure-audit-pack'),
  version: z.literal(1),
  signedAt: z.iso.datetime(),
  appVersion: z.string().max(100),
  audit: z.object({
    id: z.string().max(40),
    name: z.string().max(1000),
    demo: z.boolean(),
    complete: z.boolean(),
  }),
  signer: z.object({ fingerprint: digest, pinnable: z.boolean(), note: z.string().max(1000).optional() }),
  files: z
    .array(
      z.object({ name: z.string().max(100), bytes: z.int().min(0).max(MAX_MEMBER_BYTES), sha256: digest }),
    )
    .min(1)
    .max(8),
});
export type Manifest = z.infer<typeof manifestSchema>;
