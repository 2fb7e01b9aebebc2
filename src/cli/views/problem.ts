import type { ColumnChoice, ColumnRole, ColumnSketch } from '../../shared/columns.ts';
import type { Problem } from '../../shared/errors.ts';
import { COLUMN_FLAGS } from '../options/columns.ts';
import { paragraph, type Lines } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';

export function problemLines({ code, message, remedy, columns }: Problem): string[] {
  const stream = process.stderr;
  return [
    ...paragraph(code === 'cancelled' ? message : `Error: ${message}`, { style: ['bold', 'red'], stream }),
    ...paragraph(remedy, { stream }),
    ...(columns ? ['', ...columnLines(columns, stream)] : []),
  ];
}

/** The shape of each column and the flag that it stands for, and never a cell's text. */
export function columnLines({ columns, roles }: ColumnChoice, stream?: NodeJS.WriteStream): Lines {
  const flagsAt = (position: number): string[] =>
    (Object.keys(roles) as ColumnRole[])
      .filter((role) => roles[role] === position)
      .map((role) => COLUMN_FLAGS[role].flag);
  return table<ColumnSketch>(
    [
      { title: 'Column', text: ({ position }) => String(position), right: true },
      { title: 'Header', text: ({ header }) => header ?? '', wraps: true },
      { title: 'Holds', text: ({ shape }) => shape, wraps: true },
      { title: 'Taken as', text: ({ position }) => flagsAt(position).join(' ') },
    ],
    columns,
    stream,
  );
}
