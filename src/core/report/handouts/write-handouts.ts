import { join } from 'node:path';
import type { HandoutOptions, SavedHandout } from '../../../shared/reports.ts';
import type { Engine, SaveTarget } from '../../engine-api.ts';
import { pdfBytes } from '../formats/pdf/pdf.ts';
import { describeFilter } from '../model/filter.ts';
import { letterheadOf } from '../model/report.ts';
import { select } from '../model/selection.ts';
import { prepareFolder, writeWhole } from '../write-whole.ts';
import { handoutDocument } from './document.ts';
import { draftOf } from './draft.ts';
import { fileNamer } from './file-names.ts';
import { handoutsOf } from './handouts.ts';

/** `target` is a folder. If a file is in the way, none is written. */
export async function saveHandouts(
  engine: Engine,
  options: HandoutOptions,
  target: SaveTarget,
): Promise<SavedHandout[]> {
  const { id, folder, owner } = options;
  const selection = select(engine, { id, folder, owner });
  const letterhead = letterheadOf(engine, options);
  const filterText = folder === undefined ? '' : describeFilter({ folder });
  const nameFor = fileNamer();
  const planned = handoutsOf(engine, selection).map((handout) => {
    const name = nameFor(handout.owner);
    return { handout, pdf: `${name}.pdf`, draft: `${name}.eml` };
  });
  await prepareFolder(
    engine,
    target,
    planned.flatMap(({ pdf, draft }) => [pdf, draft]),
  );

  async function save(name: string, content: Buffer, what: string): Promise<void> {
    const sha256 = await writeWhole(engine, { ...target, path: join(target.path, name) }, () => [content]);
    engine.logActivity('export', selection.audit.id, what, sha256);
  }
  for (const [index, { handout, pdf, draft }] of planned.entries()) {
    const document = handoutDocument(selection.audit, letterhead, handout, filterText);
    const content = await pdfBytes(document);
    const message = await draftOf(document, handout.owner, { filename: pdf, content });
    const which = `Handout ${index + 1} of ${planned.length}`;
    await save(pdf, content, `${which} (pdf).`);
    await save(draft, message, `${which} (mail draft).`);
  }
  return planned.map(({ handout, ...files }) => ({
    owner: handout.owner,
    open: handout.open.length,
    ...files,
  }));
}
