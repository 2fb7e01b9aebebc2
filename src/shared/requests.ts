// A request is the user's word that some passwords must be changed, whatever the audits found.
import { z } from 'zod';
import { counted, formatCount, listed } from './format.ts';
import type { HeldRow } from './people.ts';
import { rowSelectionSchema } from './table.ts';

const text = z.string().trim().min(1).max(1000);

/** Without `series`, every vault is looked through. `rows` are those of a vault's latest audit. */
export const loginSelectionSchema = z.union([
  z.object({ id: z.string().max(40), selection: rowSelectionSchema }),
  z.intersection(
    z.object({ series: z.string().max(220).optional() }),
    z.union([
      z.object({ person: text }),
      z.object({ site: text }),
      z.object({ folders: z.array(z.string().max(1000)).min(1).max(100_000) }),
      z.object({ rows: z.array(z.int().min(1)).min(1).max(100_000) }),
    ]),
  ),
]);
export type LoginSelection = z.infer<typeof loginSelectionSchema>;

export const LONGEST_REQUEST_REASON = 200;

export interface RequestedLogin extends HeldRow {
  /** It was not selected, but has the password of one that was. */
  sharesPassword: boolean;
}

/** What a selection comes to. */
export interface RequestPlan {
  /** Those that only share a password come first, since the user does not expect them. */
  logins: RequestedLogin[];
  selected: number;
  sharing: number;
  /** Selected entries that are in the trash or hold no password. No export could show a change in them. */
  withoutPassword: number;
  /** Vaults audited under another data key, in which the same passwords cannot be recognised. */
  notCompared: string[];
  /** The deadline, unless another is given. */
  due: string;
}

/** Such as "8 logins and 2 others with the same passwords". */
export function describePlan({ selected, sharing }: RequestPlan): string {
  const others =
    sharing > 0 ? ` and ${counted(sharing, 'other')} with the same password${selected > 1 ? 's' : ''}` : '';
  return counted(selected, 'login') + others;
}

export function planCaveats({ withoutPassword, notCompared }: RequestPlan): string[] {
  return [
    withoutPassword > 0 &&
      `Left out, being in the trash or without a password: ${counted(withoutPassword, 'entry', 'entries')}. Access to those has to be ended some other way.`,
    notCompared.length > 0 &&
      `The same passwords could not all be looked for in ${listed(notCompared.map((name) => `“${name}”`))}, audited under another data key.`,
  ].filter((text) => text !== false);
}

export interface RequestProgress {
  id: number;
  reason: string;
  due: string;
  requestedAt: string;
  requestedBy: string;
  demo: boolean;
  /** The sum of the next three. */
  logins: number;
  /** A later file has shown another password. Marking a task done does not count. */
  changed: number;
  unchanged: number;
  /** No longer in the file, which does not show that the account was closed. */
  gone: number;
  overdue: boolean;
  series: { name: string; auditId: string; unchanged: number }[];
}

/** Such as "5 of 8 changed". */
export function describeProgress({ logins, changed, gone }: RequestProgress): string {
  const left = gone > 0 ? `, ${formatCount(gone)} gone from the file` : '';
  return `${formatCount(changed)} of ${formatCount(logins)} changed${left}`;
}
