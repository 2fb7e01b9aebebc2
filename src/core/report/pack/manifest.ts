import { z } from 'zod';

export const MANIFEST = 'manifest.json';
export const SIGNATURE = 'manifest.sig';
export const PUBLIC_KEY = 'signer.pem';
export const MAX_MEMBERS = 5000;

/** A member's largest size. It is far above any real report, and bounds the work that a crafted pack can cause. */
const MAX_MEMBER_BYTES = 16 * 2 ** 30;
const digest = z.string().regex(/^[\da-f]{64}$/);

const common = z.object({
  format: z.literal('exposure-audit-pack'),
  signedAt: z.iso.datetime(),
  appVersion: z.string().max(100),
  signer: z.object({ fingerprint: digest, pinnable: z.boolean(), note: z.string().max(1000).optional() }),
  /** Absent from the first release's packs, and when nothing had been logged. */
  activity: z
    .object({
      events: z.int().min(1),
      head: digest,
      brokenAt: z.int().nullable(),
      /** What the heads of earlier packs come to, by their last event's number. */
      earlier: z.record(z.string(), digest),
      /** Packs made before this event are too many to list. */
      listedFrom: z.int().min(0),
    })
    .optional(),
  files: z
    .array(
      z.object({ name: z.string().max(100), bytes: z.int().min(0).max(MAX_MEMBER_BYTES), sha256: digest }),
    )
    .min(1)
    .max(MAX_MEMBERS),
});

/** The manifest of one audit's pack, which every release reads. */
const auditPack = z.object({
  version: z.literal(1),
  audit: z.object({
    id: z.string().max(40),
    name: z.string().max(1000),
    demo: z.boolean(),
    complete: z.boolean(),
  }),
});

const periodPack = z.object({
  version: z.literal(2),
  period: z.object({
    since: z.iso.date(),
    until: z.iso.date(),
    series: z.int().min(0),
    audits: z.int().min(0),
    /** Each series has an audit in the period, and its latest is complete. */
    complete: z.boolean(),
  }),
});

export const manifestSchema = z.union([common.extend(auditPack.shape), common.extend(periodPack.shape)]);
export type Manifest = z.infer<typeof manifestSchema>;
/** What a pack is about. */
export type PackSubject = z.infer<typeof auditPack | typeof periodPack>;
