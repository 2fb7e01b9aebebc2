import type { AuditSummary } from '../../../shared/audits.ts';
import { namingExposures, type Change } from '../../../shared/changes.ts';
import type { AuditExposure, Exposure } from '../../../shared/exposures.ts';
import type { Item } from '../../../shared/items.ts';
import { tableHolding } from '../../../shared/kinds.ts';
import type { Decision, PastDecision } from '../../../shared/marks.ts';
import type { RequestProgress } from '../../../shared/requests.ts';
import { isOwnRow, type TableRow } from '../../../shared/table.ts';
import type { Subject } from '../../../shared/tasks.ts';
import type { ItemKind } from '../../../shared/verdicts.ts';
import { isLeftOut } from '../../import/left-out.ts';
import { WITHHELD } from '../../scrub.ts';
import type { EntryFilter } from '../../series/marks.ts';

export interface Pseudonyms {
  audit: AuditSummary;
  filter: (filter: EntryFilter) => EntryFilter;
  item: (item: Item) => Item;
  decision: <Given extends Decision | PastDecision>(decision: Given) => Given;
  /** Takes a row that was read with `isNameless`, and leaves its sentences as they are. */
  row: <Given extends TableRow>(row: Given) => Given;
  exposure: (exposure: AuditExposure) => AuditExposure;
  /** Takes a change that was read with `isNameless`. */
  change: (change: Change) => Change;
  request: (request: RequestProgress) => RequestProgress;
  domain: (domain: string) => string;
}

const SUBJECT_WORDS = { login: 'Entry', card: 'Card', address: 'Address' };

/** `number` is an entry's row, or else the item's. It is missing where no stored file holds the task. */
export function pseudonymOf(
  { subject, title }: { subject: Subject; title: string },
  number?: number,
): string {
  if (subject === 'file') return title;
  return `${SUBJECT_WORDS[subject]} ${number ?? 'of an earlier file'}`;
}

/** Numbers names as they turn up. Nothing is worked out from a name, so a guess cannot be tested. */
function numbering(word: string): (name: string) => string {
  const given = new Map<string, string>();
  return (name) => {
    if (name === '') return '';
    const pseudonym = given.get(name) ?? `${word} ${given.size + 1}`;
    given.set(name, pseudonym);
    return pseudonym;
  };
}

type Numbered =
  | 'username'
  | 'site'
  | 'folder'
  | 'sheet'
  | 'owner'
  | 'approver'
  | 'operator'
  | 'exposureId'
  | 'domain';

/** Reports that share one give the same name the same pseudonym. */
export type Numberings = Record<Numbered, (name: string) => string>;

export function createNumberings(): Numberings {
  return {
    username: numbering('User'),
    site: numbering('Site'),
    folder: numbering('Folder'),
    sheet: numbering('Sheet'),
    owner: numbering('Owner'),
    approver: numbering('Approver'),
    operator: numbering('Operator'),
    exposureId: numbering('Exposure'),
    domain: numbering('Domain'),
  };
}

export function disguisedDecision<Given extends Decision | PastDecision>(
  real: Given,
  { owner, approver, operator }: Numberings,
): Given {
  return {
    ...real,
    owner: owner(real.owner),
    reason: real.reason && WITHHELD,
    approver: real.approver && approver(real.approver),
    ticket: real.ticket && WITHHELD,
    decidedBy: operator(real.decidedBy),
    ...('endedBy' in real && { endedBy: operator(real.endedBy) }),
  };
}

export function createPseudonyms(
  audit: AuditSummary,
  numberings = createNumberings(),
  series = WITHHELD,
): Pseudonyms {
  const { username, site, folder, sheet, owner, operator, exposureId, domain } = numberings;

  const label = (kind: ItemKind, { number, row }: { number: number; row: number }): string => {
    const {
      isEntry,
      subjects: [subject],
    } = tableHolding(audit.kind, kind);
    return pseudonymOf({ subject, title: '' }, isEntry ? row : number);
  };
  const decision: Pseudonyms['decision'] = (real) => disguisedDecision(real, numberings);
  const item = (real: Item): Item => ({
    ...real,
    label: label(real.kind, real),
    hasLabel: true,
    sheet: real.sheet && sheet(real.sheet),
    exposureIds: real.exposureIds.map(exposureId),
    card: real.card && { ...real.card, last4: '', reference: '', expiry: null },
    carried: {},
    decision: real.decision && decision(real.decision),
    pastDecisions: real.pastDecisions?.map(decision),
  });

  return {
    audit: {
      ...audit,
      name: `Audit ${audit.id}`,
      carry: undefined,
      series,
      operator: operator(audit.operator),
      files: audit.files.map((file, index) => ({
        ...file,
        name: file.live ? 'The vault' : `File ${index + 1}`,
      })),
      sources: audit.sources.map((use) => ({ ...use, location: use.location && WITHHELD })),
      service: audit.service && WITHHELD,
      corpus: audit.corpus && { ...audit.corpus, name: WITHHELD },
      notices: audit.notices.map((notice) => ({
        code: notice.code,
        // Released audits store only a notice's text, and the only words that this one quotes are a sheet's name.
        text: withoutFileNames(
          isLeftOut(notice) ? notice.text.replace(/(?<=“).*(?=”)/s, sheet) : notice.text,
          audit,
        ),
      })),
    },
    filter: (real) => ({
      folder: real.folder && folder(real.folder),
      owner: real.owner && owner(real.owner),
    }),
    item,
    decision,
    row: (real) => {
      const { entry, auditId } = real;
      const elsewhere = !isOwnRow(real) && auditId ? ` of audit ${auditId}` : '';
      const title = pseudonymOf(real, entry?.row ?? real.items[0]?.number) + elsewhere;
      return {
        ...real,
        title,
        // A task's ID is a digest of its names, against which a guess could be tested.
        taskId: null,
        owners: real.owners.map(owner),
        entry: entry && {
          ...entry,
          title,
          site: site(entry.site),
          username: username(entry.username),
          folder: folder(entry.folder),
          folders: entry.folders.map(folder),
          owner: entry.owner && owner(entry.owner),
          owners: entry.owners.map(owner),
        },
        items: real.items.map((one) => ({ ...item(one), label: title })),
        addresses: real.addresses.map(item),
        decision: real.decision && decision(real.decision),
        exposureIds: real.exposureIds.map(exposureId),
      };
    },
    exposure: (real) => ({
      ...real,
      id: exposureId(real.id),
      record: real.record && unrecognisable(real.record, exposureId(real.id)),
    }),
    change: (real) => {
      const place = real.after ?? real.before;
      const name = place ? label(real.kind, place) : WITHHELD;
      const exposureIds = real.exposureIds.map(exposureId);
      return {
        ...real,
        label: real.after ? name : `${name} of the earlier audit`,
        why: namingExposures(real.why, exposureIds),
        exposureIds,
      };
    },
    request: (real) => ({ ...real, reason: WITHHELD, requestedBy: operator(real.requestedBy), series: [] }),
    domain,
  };
}

function withoutFileNames(text: string, { files }: AuditSummary): string {
  return files
    .map(({ name }, index) => ({ name, pseudonym: `File ${index + 1}` }))
    .sort((first, second) => second.name.length - first.name.length)
    .reduce((result, { name, pseudonym }) => (name ? result.replaceAll(name, pseudonym) : result), text);
}

/** A breach is named after its site, and its day, size and contents would identify it just as well. */
function unrecognisable(real: Exposure, pseudonym: string): Exposure {
  const year = new Date(real.date ?? Number.NaN).getUTCFullYear();
  return {
    id: pseudonym,
    title: pseudonym,
    // The service's own way of saying that only the year is known.
    date: Number.isNaN(year) ? null : `${String(year).padStart(4, '0')}-12-31T00:00:00.000Z`,
    source: real.source,
    entries: null,
    category: '',
    passwordType: '',
    exposedData: [],
    dateAdded: null,
    sourceURLs: [],
    domainsAffected: null,
    sourceFileCount: null,
  };
}
