import { join } from 'node:path';
import type { AuditSummary } from '../../../shared/audits.ts';
import { UserError } from '../../../shared/errors.ts';
import type { HandoutOptions, SavedHandout } from '../../../shared/reports.ts';
import type { Engine, SaveTarget } from '../../engine-api.ts';
import { pdfBytes } from '../formats/pdf/pdf.ts';
import { describeFilter } from '../model/filter.ts';
import { letterheadOf, type Letterhead } from '../model/report.ts';
import { select } from '../model/selection.ts';
import { prepareFolder, writeWhole } from '../write-whole.ts';
import { handoutDocument } from './document.ts';
import { draftOf } from './draft.ts';
import { fileNamer } from './file-names.ts';
import { handoutOf, handoutsOf, type Handout } from './handouts.ts';

interface Planned {
  audit: AuditSummary;
  handout: Handout;
  /** Without an ending. */
  name: string;
}

/** `target` is a folder. If a file is in the way, none is written. */
export function saveHandouts(
  engine: Engine,
  options: HandoutOptions,
  target: SaveTarget,
): Promise<SavedHandout[]> {
  const { id, folder, owner } = options;
  const selection = select(engine, { id, folder, owner });
  const nameFor = fileNamer();
  const planned = handoutsOf(engine, selection).map((handout) => ({
    audit: selection.audit,
    handout,
    name: nameFor(handout.owner),
  }));
  return saveAll(
    engine,
    planned,
    target,
    letterheadOf(engine, options),
    folder === undefined ? '' : describeFilter({ folder }),
  );
}

/** Saves a handout for each vault in which the person has logins, since nothing on one series may name another. */
export function savePersonHandouts(
  engine: Engine,
  text: string,
  target: SaveTarget,
): Promise<SavedHandout[]> {
  const { name, rows } = engine.queries.person({ text });
  const nameFor = fileNamer();
  const logins = Map.groupBy(
    rows.filter(({ row }) => row.entry),
    ({ auditId }) => auditId,
  );
  if (logins.size === 0)
    throw new UserError('handouts-need-vault', 'No vault holds a login of theirs.', 'Check the address.');
  const planned = Array.from(logins, ([id, own]) => {
    const audit = engine.queries.audit({ id });
    const handout = handoutOf(
      name,
      own.map(({ row }) => ({ ...row, rank: null })),
    );
    return { audit, handout, name: nameFor(audit.series) };
  });
  return saveAll(engine, planned, target, letterheadOf(engine, {}));
}

async function saveAll(
  engine: Engine,
  handouts: Planned[],
  target: SaveTarget,
  letterhead: Letterhead,
  filterText = '',
): Promise<SavedHandout[]> {
  const planned = handouts.map(({ name, ...rest }) => ({
    ...rest,
    pdf: `${name}.pdf`,
    draft: `${name}.eml`,
  }));
  await prepareFolder(
    engine,
    target,
    planned.flatMap(({ pdf, draft }) => [pdf, draft]),
  );

  async function save({ id }: AuditSummary, name: string, content: Buffer, what: string): Promise<void> {
    const sha256 = await writeWhole(engine, { ...target, path: join(target.path, name) }, () => [content]);
    engine.logActivity('export', id, what, sha256);
  }
  for (const [index, { audit, handout, pdf, draft }] of planned.entries()) {
    const document = handoutDocument(audit, letterhead, handout, filterText);
    const content = await pdfBytes(document);
    const message = await draftOf(document, handout.owner, { filename: pdf, content });
    const which = `Handout ${index + 1} of ${planned.length}`;
    await save(audit, pdf, content, `${which} (pdf).`);
    await save(audit, draft, message, `${which} (mail draft).`);
  }
  return planned.map(({ handout, pdf, draft }) => ({
    owner: handout.owner,
    open: handout.open.length,
    pdf,
    draft,
  }));
}
