// Office's compound file, [MS-CFB]: a small file system of sectors, which tables chain together into streams.
// The cfb package runs out of memory on a directory whose links form a loop, as one changed byte can make them.

const LAST_SECTOR = 0xfffffffa;
const ENTRY_BYTES = 128;
const STREAM = 2;
/** A stream that is shorter than the cut-off lies in small sectors inside the root entry's stream. */
const MINI = { cutOff: 4096, sectorBytes: 64 };

/** Finds a stream by name, in whatever folder. Throws if the file is damaged. */
export function compoundStreams(file: Buffer): (name: string) => Buffer | undefined {
  const sectorBytes = file.readUInt16LE(30) === 12 ? 4096 : 512;
  const sectors = file.subarray(sectorBytes);
  const sector = (index: number): Buffer => sectors.subarray(index * sectorBytes, (index + 1) * sectorBytes);

  // The header lists the first 109 sectors of the table. Each further list ends with the place of the next.
  const lists = [file.subarray(76, 512)];
  for (
    let next = file.readUInt32LE(68);
    next < LAST_SECTOR;
    next = sector(next).readUInt32LE(sectorBytes - 4)
  ) {
    if (lists.push(sector(next).subarray(0, -4)) * sectorBytes > file.length) throw new RangeError();
  }
  const list = Buffer.concat(lists);
  const length = Math.min(file.readUInt32LE(44), Math.ceil(file.length / sectorBytes));
  const table = Buffer.concat(Array.from({ length }, (_, index) => sector(list.readUInt32LE(index * 4))));

  const read = (first: number): Buffer => chain(sectors, sectorBytes, table, first);
  const directory = read(file.readUInt32LE(48));
  return (name) => {
    const wanted = Buffer.from(`${name}\0`, 'utf16le');
    for (let at = 0; at < directory.length; at += ENTRY_BYTES) {
      if (directory[at + 66] !== STREAM || !directory.subarray(at, at + wanted.length).equals(wanted))
        continue;
      const [first, size] = [directory.readUInt32LE(at + 116), directory.readUInt32LE(at + 120)];
      const padded =
        size < MINI.cutOff
          ? chain(read(directory.readUInt32LE(116)), MINI.sectorBytes, read(file.readUInt32LE(60)), first)
          : read(first);
      return padded.subarray(0, size);
    }
    return undefined;
  };
}

/** `table` gives each sector's successor. A chain with more sectors than there are has a loop. */
function chain(sectors: Buffer, sectorBytes: number, table: Buffer, first: number): Buffer {
  const pieces: Buffer[] = [];
  for (let index = first; index < LAST_SECTOR; index = table.readUInt32LE(index * 4)) {
    if (pieces.length * sectorBytes > sectors.length) throw new RangeError();
    pieces.push(sectors.subarray(index * sectorBytes, (index + 1) * sectorBytes));
  }
  return Buffer.concat(pieces);
}
