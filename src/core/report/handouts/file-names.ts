import filenamify from 'filenamify';

/** The most characters of an owner's name. With its number and ending, it stays under 255 bytes in any script. */
const LONGEST = 64;

/** Gives each owner a name, without an ending, that no other has even where the disk ignores case. */
export function fileNamer(): (owner: string | null) => string {
  const folded = (name: string): string => name.normalize('NFKD').toUpperCase();
  const taken = new Set(['UNASSIGNED']);
  return (owner) => {
    if (owner === null) return 'Unassigned';
    // A leading dot would hide the file, and a leading hyphen would pass for an option.
    const plain = filenamify(owner.replace(/\s*<(.*)>$/, ' ($1)'), { replacement: '_', maxLength: LONGEST })
      .slice(0, LONGEST + 1)
      .toWellFormed()
      .replace(/^[.-]/, '_');
    let name = plain;
    for (let number = 2; taken.has(folded(name)); number++) name = `${plain} (${number})`;
    taken.add(folded(name));
    return name;
  };
}
