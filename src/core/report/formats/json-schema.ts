import { z } from 'zod';
import { CHANGE_GROUPS, CHANGE_KINDS } from '../../../shared/changes.ts';
import { FINDINGS } from '../../../shared/findings.ts';
import { SKIPPABLE } from '../../../shared/kinds.ts';
import { decisionSchema, LAPSES } from '../../../shared/marks.ts';
import { THRESHOLDS } from '../../../shared/passwords.ts';
import { FRAMEWORK_IDS } from '../../../shared/reports.ts';
import { SITE_LIST_IDS } from '../../../shared/site-lists.ts';
import { SOURCE_NAMES, type SourceId } from '../../../shared/source-use.ts';
import { SUGGESTION_CODES } from '../../../shared/suggestions.ts';
import { PRIORITIES, STATUSES } from '../../../shared/tasks.ts';
import { AUDIT_KINDS, ITEM_KINDS, VERDICTS } from '../../../shared/verdicts.ts';

const text = z.string();
const texts = z.array(text);
const count = z.number().min(0);
const sourceId = z.enum(Object.keys(SOURCE_NAMES) as SourceId[]);
const compact = z
  .object({ date: text, bytes: count, falseMatchRate: z.number(), demo: z.boolean() })
  .optional();
const time = z.string().meta({ format: 'date-time' });
const day = z.string().meta({ format: 'date' });
const verdict = z.enum(VERDICTS);
const decision = z.object({
  kind: decisionSchema.shape.kind,
  owner: text,
  reason: text,
  until: text.nullable(),
  approver: text.optional(),
  ticket: text.optional(),
  decidedAt: time,
  decidedBy: text,
});
const itemKind = z.enum(ITEM_KINDS);
const byVerdict = z.record(verdict, count);
const place = z.object({ number: count, row: count, verdict }).nullable();

const presentDecision = decision.extend({ lapsed: z.enum(LAPSES).nullable() }).optional();
const task = z
  .object({
    id: text.nullable().describe('Null under pseudonyms.'),
    status: z.enum(STATUSES),
    owner: text.optional().describe("A card's or an address's. An entry has its own."),
    priority: z.enum(PRIORITIES).describe('`none` unless it is open.'),
    reasons: texts.describe('Codes, such as `exposed` or `weak`.'),
    firstSeen: day.nullable(),
    due: day.nullable(),
    overdue: z.boolean(),
    isNew: z.boolean().describe("Since the audit before, so never in a series' first."),
    why: texts,
  })
  .optional();

const item = z.object({
  number: count.describe('Unique within the audit.'),
  file: count.describe('An index into audit.files.'),
  row: count,
  sheet: text.optional().describe("A workbook's sheet, or the member of a zip that holds several tables."),
  line: count.optional().describe('The line of the file, or the row of the sheet. Only a table has one.'),
  kind: itemKind,
  label: text,
  verdict,
  dateRange: text.optional().describe('The range within which an address was looked up.'),
  reason: text.optional().describe('A code for why it was not checked, or was skipped.'),
  owed: z.boolean().describe('A look-up is still owed, so the verdict may get worse.'),
  source: sourceId.optional(),
  foundAt: time.optional().describe('When `source` found it exposed, where that was in an earlier audit.'),
  answeredBy: z
    .array(sourceId)
    .optional()
    .describe('Every source that answered for it, when `source` is not the only one.'),
  findings: z.array(z.enum(FINDINGS)),
  exposureIds: texts,
  controlExceptions: texts,
  actions: texts,
  task: task.describe("Absent where nothing needs doing. An entry's items share one."),
  password: z
    .object({
      strength: count.nullable().describe('From 0 to 4; null when it was not scored.'),
      weakness: text.nullable(),
      commonness: text.nullable(),
      meets: z.array(z.enum(THRESHOLDS)),
      reuseGroup: count.nullable(),
      similarGroup: count.nullable(),
    })
    .optional(),
  card: z
    .object({
      brand: text,
      last4: text,
      reference: text,
      coincidence: count.nullable(),
      expiry: text.optional().describe('Such as 2027-03. Only a match has one.'),
    })
    .optional(),
  carried: z
    .record(text, text)
    .optional()
    .describe("The user's own columns, by name. Only a match has them, and never in a pack."),
  decision: presentDecision,
  pastDecisions: z
    .array(
      decision.extend({ ended: z.enum(['withdrawn', 'replaced', 'closed']), endedAt: time, endedBy: text }),
    )
    .optional(),
  entry: z
    .object({
      title: text,
      site: text,
      username: text,
      folder: text,
      folders: z
        .array(text)
        .optional()
        .describe('Every folder or collection that it is in. `folder` is the first.'),
      owners: z.array(text).optional().describe('`owner` is the first.'),
      state: z.enum(['active', 'archived', 'trashed']),
      hasOneTimeCode: z.boolean(),
      passwordChangedAt: text.nullable(),
      owner: text.nullable(),
      critical: z.boolean(),
      inScope: z.boolean(),
      rank: count.nullable(),
      priority: z.enum(PRIORITIES),
      why: texts,
      exposureIds: texts.describe('Exposures of its addresses, its cards or its site.'),
    })
    .optional()
    .describe("For a vault's password or card."),
});

const audit = z.object({
  id: text,
  kind: z.enum(AUDIT_KINDS),
  name: text,
  source: text,
  extent: z
    .enum(['whole', 'partial', 'older'])
    .nullable()
    .optional()
    .describe('`partial` is a spot check, and `older` a file that a later one had replaced.'),
  startedAt: time,
  finishedAt: time.nullable(),
  operator: text,
  appVersion: text,
  files: z.array(
    z.object({
      name: text,
      formatName: text,
      bytes: count,
      entries: count,
      plaintext: z.boolean(),
      fingerprint: text,
    }),
  ),
  skip: z.array(z.enum(SKIPPABLE)),
  range: z.object({ since: text.optional(), until: text.optional() }),
  sources: z
    .array(
      z.object({
        id: sourceId,
        location: text.nullable(),
        estimatedHashes: count.optional(),
        compact,
        answered: z.array(z.enum(ITEM_KINDS)),
      }),
    )
    .optional()
    .describe('Every source that was chosen, with the kinds of item that it answered for.'),
  service: text.nullable(),
  corpus: z
    .object({
      name: text,
      estimatedHashes: count,
      compact,
    })
    .nullable(),
  sent: z
    .object({
      passwordPrefixes: count,
      addressHashes: count,
      cardPrefixes: count,
      exposureIds: count,
      probes: count,
      pwnedPrefixes: count.optional(),
    })
    .describe('What left the machine, for the whole audit.'),
  notices: z.array(z.object({ code: text, text })),
  siteLists: z
    .array(
      z.object({
        id: z.enum(SITE_LIST_IDS),
        state: z.enum(['current', 'stale', 'missing', 'damaged']),
        date: time.nullable(),
        entries: count,
        newest: day.optional(),
        problem: text.optional(),
      }),
    )
    .optional()
    .describe("The public lists about sites, as a vault's audit found them."),
  stopReason: text.nullable(),
});

const counts = z.object({
  entries: count.describe('Rows read: the sum of rows and repeatedRows.'),
  rows: byVerdict,
  repeatedRows: count,
  items: z.record(itemKind, byVerdict),
  findings: z.partialRecord(z.enum(FINDINGS), count),
  reasons: z.array(z.object({ kind: itemKind, reason: text, count })),
  owed: count,
  unscored: count,
  brands: z.array(z.object({ brand: text, cards: count, matched: count })),
});

const control = z.object({
  framework: z.enum(FRAMEWORK_IDS),
  reference: text,
  title: text,
  asks: text,
  result: z.enum(['no-exceptions', 'exceptions', 'not-assessed']),
  basis: text,
  cannotShow: text,
  exceptionCount: count,
  uncheckedCount: count,
  exceptions: z
    .array(z.object({ number: count, row: count, label: text }))
    .describe("The first few. Each item's controlExceptions gives them all."),
});

const exposure = z.object({
  id: text,
  items: count,
  fetchedAt: time.nullable(),
  record: z
    .object({
      title: text,
      date: text
        .nullable()
        .describe('31 December may stand for a year, and the first of a month for a month.'),
      entries: z.number().nullable(),
      category: text,
      source: text,
      passwordType: text,
      exposedData: texts,
      dateAdded: text.nullable(),
      domainsAffected: z.number().nullable(),
      sourceFileCount: z.number().nullable(),
    })
    .nullable()
    .describe('Null when the details are unavailable. The findings stand.'),
});

/** The source of docs/report.schema.json, and the list of the fields that the writer lets through. */
export const reportSchema = z
  .object({
    format: z.literal('exposure-audit-report'),
    version: z.literal(1),
    demo: z.boolean(),
    status: z.enum(['complete', 'incomplete']),
    generatedAt: time,
    appVersion: text,
    organisation: text,
    preparer: text,
    scope: text,
    marking: text.optional(),
    review: z
      .strictObject({ reviewer: text, date: z.iso.date().nullable(), response: text })
      .nullable()
      .optional()
      .describe('As typed by whoever wrote the report. It is not a signature.'),
    requests: z
      .array(
        z.object({
          id: count,
          reason: text,
          due: day,
          requestedAt: time,
          requestedBy: text,
          logins: count,
          changed: count.describe('A later export has shown another password.'),
          unchanged: count,
          gone: count,
        }),
      )
      .optional()
      .describe('Changes of password that the user required, counted in this series. Empty under a filter.'),
    pseudonyms: z.boolean(),
    filter: text.nullable(),
    onlyNew: z
      .boolean()
      .optional()
      .describe('`items` holds only what is new or was not checked. The counts are whole.'),
    frameworks: z.array(z.enum(FRAMEWORK_IDS)),
    audit,
    counts,
    controls: z.array(control),
    exposures: z.array(exposure),
    suggestions: z
      .array(z.object({ row: count, label: text, code: z.enum(SUGGESTION_CODES) }))
      .optional()
      .describe('What a site offers and its entry does not hold. They bear on no count or control.'),
    domains: z.array(
      z.object({ domain: text, addresses: count, exposed: count, monitored: z.boolean().nullable() }),
    ),
    domainsListedAt: time.nullable(),
    comparison: z
      .object({
        oldId: text,
        oldStartedAt: time,
        demo: z.boolean(),
        counts: z.record(z.enum(CHANGE_KINDS), count),
        countsByGroup: z.record(z.enum(CHANGE_GROUPS), z.record(z.enum(CHANGE_KINDS), count)).optional(),
        caveats: texts,
      })
      .nullable(),
    trend: z.array(
      z.object({
        id: text,
        startedAt: time,
        complete: z.boolean(),
        items: count,
        matched: count,
        notChecked: count,
        weak: count,
        reused: count,
      }),
    ),
    method: texts,
    limits: texts,
    changes: z.array(
      z.object({
        label: text,
        kind: itemKind,
        change: z.enum(CHANGE_KINDS),
        why: text,
        before: place,
        after: place,
      }),
    ),
    otherTasks: z
      .array(
        z.object({
          subject: z.enum(['login', 'card', 'address', 'file']),
          label: text,
          auditId: text.nullable().describe('The audit whose file holds its row.'),
          row: count.nullable(),
          exposureIds: texts,
          actions: texts,
          task,
          decision: presentDecision,
        }),
      )
      .optional()
      .describe(
        "The outstanding tasks that no item stands for: those of the series' other files, and a card file's own.",
      ),
    items: z.array(item),
  })
  .meta({ title: 'Exposure Audit report, version 1' });

export type JsonReport = z.infer<typeof reportSchema>;
