import { LIMITS } from '../../limits.ts';
import { tooLarge, tooManyEntries } from '../../refusals.ts';

/** Attachments are passed over and take no memory, but passing over them takes time. */
export const MAX_ATTACHMENT_BYTES = 2 * 2 ** 30;

/** Looks over KeePass XML many times faster than it can be parsed, so that a limit is refused at once. */
export async function checkSize(xml: AsyncIterable<string>): Promise<void> {
  let [entries, data, attachments] = [0, 0, 0];
  let [inHistory, inBinaries] = [false, false];
  let carried = '';

  for await (const chunk of xml) {
    const text = carried + chunk;
    let position = 0;
    const countUpTo = (end: number): void => {
      if (inBinaries) attachments += end - position;
      else data += end - position;
      position = end;
    };
    for (const { 0: tag, index } of text.matchAll(/<(?:Entry|pwentry|\/?History|\/?Binaries)>/g)) {
      countUpTo(index + tag.length);
      if (tag === '<Entry>' || tag === '<pwentry>') entries += inHistory ? 0 : 1;
      else if (tag.endsWith('History>')) inHistory = tag === '<History>';
      else inBinaries = tag === '<Binaries>';
    }
    // A tag may straddle two chunks.
    countUpTo(Math.max(position, text.length - '</Binaries>'.length));
    carried = text.slice(position);

    if (entries > LIMITS.vaultEntries) throw tooManyEntries();
    if (data > LIMITS.vaultBytes || attachments > MAX_ATTACHMENT_BYTES) throw tooLarge();
  }
}
