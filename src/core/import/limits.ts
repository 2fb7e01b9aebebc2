export const MEGABYTE = 1024 * 1024;

/** Input past these is refused. docs/formats.md states the main ones to users. */
export const LIMITS = {
  /** An export's size after inflation. Attachments are not read and do not count. */
  vaultBytes: 200 * MEGABYTE,
  vaultEntries: 200_000,
  fieldBytes: MEGABYTE,
  nesting: 100,
  keyDerivationBytes: 1024 * MEGABYTE,
  /** A pipe is held in memory, since it can be read only once. */
  pipeBytes: 200 * MEGABYTE,
  /** What a workbook, an archive or an encrypted file of cards or addresses holds, once it is opened in memory. */
  unpackedBytes: 400 * MEGABYTE,
  /** Archives, one inside another. A 1PUX file is a zip, which a person may zip again and then encrypt. */
  containers: 3,
  /** Rounds of hashing for a workbook's password: ten times what Excel and LibreOffice ask for. */
  workbookHashRounds: 1_000_000,
  cardRows: 10_000_000,
  addressRows: 1_000_000,
  /** The most rows that Excel allows in a sheet. */
  workbookRows: 1_048_576,
} as const;

export function isPastFieldLimit(text: string): boolean {
  // A UTF-16 unit is at most three bytes, so short text needs no counting.
  return text.length * 3 > LIMITS.fieldBytes && Buffer.byteLength(text) > LIMITS.fieldBytes;
}
