import type { ColumnMapping } from '../../../../../shared/columns.ts';
import { open } from '../../testing/open.ts';

/** Opens lines or bytes. `found` has, for each entry, its problem or else its readings joined by " or ". */
export async function read(content: string[] | Buffer, columns?: ColumnMapping) {
  const vault = await open(Array.isArray(content) ? `${content.join('\n')}\n` : content, { columns });
  return {
    ...vault,
    found: vault.entries.map(
      ({ problem, passwords }) =>
        problem ?? passwords.map(({ readings }) => readings.join(' or ')).join(' and '),
    ),
    codes: vault.notices.map(({ code }) => code).filter((code) => code !== 'export-incomplete'),
  };
}
