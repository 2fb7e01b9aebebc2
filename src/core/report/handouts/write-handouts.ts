import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import type { HandoutOptions, SavedHandout } from '../../../shared/reports.ts';
import type { Engine, SaveTarget } from '../../engine-api.ts';
import { pdfOf } from '../formats/pdf/pdf.ts';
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
  log: (what: string, sha256: string) => void,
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

  const save = (name: string, content: Buffer): Promise<string> =>
    writeWhole(engine, { ...target, path: join(target.path, name) }, () => [content]);
  for (const [index, { handout, pdf, draft }] of planned.entries()) {
    const document = handoutDocument(selection.audit, letterhead, handout, filterText);
    const content = await buffer(Readable.from(pdfOf(document)));
    const message = await draftOf(document, handout.owner, { filename: pdf, content });
    const which = `Handout ${index + 1} of ${planned.length}`;
    log(`${which} (pdf).`, await save(pdf, content));
    log(`${which} (mail draft).`, await save(draft, message));
  }
  return planned.map(({ handout, ...files }) => ({
    owner: handout.owner,
    open: handout.open.length,
    ...files,
  }));
}
