// Reads each list as its makers publish it, and keeps the little that we use. All of its text is untrusted.
import { domainToASCII } from 'node:url';
import { z } from 'zod';
import type { SiteListId } from '../../shared/site-lists.ts';
import { escapeControls } from '../../shared/escape-text.ts';
import type { Breach, Contents, Copy } from './copies.ts';

const LONGEST_TEXT = 100;
const MOST_KINDS_OF_DATA = 40;

const text = z.string().transform((value) => escapeControls(value.trim().slice(0, LONGEST_TEXT)));
const domain = z.string().transform((value) => domainToASCII(value.trim()).replace(/^www\./, ''));
/** A breach with no date still counts, as one that no password is known to be newer than. */
const day = z
  .string()
  .transform((value) => value.slice(0, 10))
  .pipe(z.iso.date())
  .nullable()
  .catch(null);
const flag = z.boolean().nullish();

const breachSchema = z.object({
  Name: text,
  Title: text.nullish(),
  Domain: domain.nullable(),
  BreachDate: day,
  AddedDate: day,
  PwnCount: z.int().min(0).nullable().catch(null),
  DataClasses: z.array(text),
  IsVerified: flag,
  IsFabricated: flag,
  IsSpamList: flag,
  IsMalware: flag,
  IsStealerLog: flag,
});

type Read<Id extends SiteListId> = Omit<Copy<Id>, 'date'>;

/** Keeps only the breaches in which a site's own passwords were taken. */
function breaches(json: unknown): Read<'breaches'> {
  const all = z.array(breachSchema).parse(json);
  const contents = all.flatMap((one): Breach | [] => {
    const isOfSite = !(one.IsFabricated || one.IsSpamList || one.IsMalware || one.IsStealerLog);
    const hasPasswords = one.DataClasses.some((data) => /^(?:historical )?passwords$/i.test(data));
    if (!one.Domain || !isOfSite || !hasPasswords) return [];
    return {
      name: one.Name,
      title: one.Title || one.Name,
      domain: one.Domain,
      date: one.BreachDate,
      added: one.AddedDate,
      records: one.PwnCount,
      data: one.DataClasses.slice(0, MOST_KINDS_OF_DATA),
      isVerified: one.IsVerified !== false,
    };
  });
  const newest = all
    .flatMap(({ AddedDate }) => AddedDate ?? [])
    .sort()
    .at(-1);
  return { contents, entries: contents.length, newest };
}

/** `entries` counts the sites that have something to offer, so that a list whose members were renamed is too short. */
function byDomain<Given, Kept>(
  schema: z.ZodType<Given>,
  keep: (given: Given) => Kept,
): (json: unknown) => { contents: [string, Kept][]; entries: number } {
  return (json) => {
    const contents = Object.entries(z.record(z.string(), schema).parse(json))
      .map(([name, given]): [string, Kept] => [domain.parse(name), keep(given)])
      .filter(([name]) => name);
    return { contents, entries: contents.filter(([, kept]) => kept).length };
  };
}

/** A page's address, or empty text for anything that is not safe to hand to a browser. */
function page(address: string): string {
  const url = URL.parse(address);
  return url?.protocol === 'https:' && !url.username && !url.password ? url.href : '';
}

function sharedSignIns(json: unknown): Read<'shared-credentials'> {
  const domains = z.array(domain).default([]);
  const contents: Contents['shared-credentials'] = z
    .array(z.object({ shared: domains, from: domains, to: domains }))
    .parse(json)
    .map(({ shared, from, to }) => [...shared, ...from, ...to].filter(Boolean))
    .filter((group) => group.length > 1);
  return { contents, entries: contents.length };
}

/** `least` is under half of the entries that each list had when this was written. `read` throws on another shape. */
export const PUBLISHED: { [Id in SiteListId]: { least: number; read: (json: unknown) => Read<Id> } } = {
  breaches: { least: 250, read: breaches },
  '2fa': {
    least: 1000,
    read: byDomain(z.object({ methods: z.array(z.string()).nullish() }), ({ methods }) =>
      Boolean(methods?.length),
    ),
  },
  // A site that is listed only for `mfa` takes a security key beside the password, and no passkey in its place.
  passkeys: {
    least: 80,
    read: byDomain(z.object({ passwordless: z.string().nullish() }), ({ passwordless }) =>
      ['allowed', 'required'].includes(passwordless ?? ''),
    ),
  },
  'change-password-URLs': { least: 250, read: byDomain(z.string(), page) },
  'shared-credentials': { least: 40, read: sharedSignIns },
};
