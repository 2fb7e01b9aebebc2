import type { Finding } from '../../shared/findings.ts';
import type { AuditInput } from '../engine-inputs.ts';
import type { SourceFile } from '../import/source-file.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Marker, ComparedItem } from '../store/compared-items.ts';
import type { Db } from '../store/database.ts';
import type { ItemPageRow } from '../store/item-pages.ts';
import type { FileRow } from './file-rows.ts';
import type { Pairable, Identities } from './identity.ts';
import type { ParsedInput } from './parsed-input.ts';

/** What the engine does differently for each kind of audit. Its words and options are in `shared/kinds.ts`. */
export interface Kind {
  /** Its readers are loaded only when one is opened. */
  open(
    files: [SourceFile, ...SourceFile[]],
    input: AuditInput & { keyFile?: Buffer },
    today: Date,
  ): Promise<ParsedInput>;
  identities: Identities;
  /** The findings that are one task for the file itself, however many of its rows have them. */
  fileTask?: { title: string; findings: Finding[] };
  /** The rows to pair with tasks. A list can be huge, so it gives only those related to `markers`, and those `numbered`. */
  fileRows(db: Db, audit: StoredAudit, markers: Marker[], numbered?: number[]): FileRow[];
  /** For each of two audits, the items that a change between them can concern. */
  itemsToCompare(db: Db, audits: number[]): (ComparedItem & Pairable)[][];
  /** For a kind in which one row can stand for many like it, once `examples` of them have come one by one. */
  rowsWithCounts?(db: Db, audit: StoredAudit, examples: number): Iterable<[ItemPageRow, count: number]>;
}
