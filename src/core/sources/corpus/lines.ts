/** A hash that the corpus lists, and where its line lies. */
export interface Listed {
  /** In upper case. */
  hash: string;
  count: number;
  start: number;
  end: number;
}

export interface Lines {
  /** Without padding lines, whose count is 0 and whose place is arbitrary. */
  listed: Listed[];
  ntlmCount: number;
  /** Where each line that is none of these starts. */
  damagedAt: number[];
}

const SHA1_DIGITS = 40;
const NTLM_DIGITS = 32;
/** Read as Latin-1, so that offsets in the text are offsets in the file. */
const BYTE_ORDER_MARK = '\xEF\xBB\xBF';
const LINE = new RegExp(`(?:${BYTE_ORDER_MARK})*(?:([\\dA-Fa-f]+):(\\d{1,15}))?[ \\r]*(?:\\n|$)`, 'y');

/** `text` starts a line at `offset`. In a prefix file, lines may leave out `prefix`. */
export function parseLines(text: string, offset: number, prefix = ''): Lines {
  const lines: Lines = { listed: [], ntlmCount: 0, damagedAt: [] };
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf('\n', start) + 1 || text.length;
    LINE.lastIndex = start;
    const match = LINE.exec(text);
    const digits = match?.[1];
    if (match && digits === undefined) continue;
    const hash = digits?.length === SHA1_DIGITS ? digits : prefix + (digits ?? '');
    if (hash.length === SHA1_DIGITS && hash.toUpperCase().startsWith(prefix)) {
      const count = Number(match?.[2]);
      if (count > 0)
        lines.listed.push({ hash: hash.toUpperCase(), count, start: offset + start, end: offset + end });
    } else if (hash.length === NTLM_DIGITS) lines.ntlmCount++;
    else lines.damagedAt.push(offset + start);
  }
  return lines;
}

export function isAscending(listed: Listed[]): boolean {
  return listed.every(({ hash }, index) => hash >= (listed[index - 1]?.hash ?? ''));
}
