import { Option, type Command } from 'commander';
import { KIND_ROLES, type ColumnMapping, type ColumnRole } from '../../shared/columns.ts';
import { takes } from '../../shared/kinds.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { column } from './values.ts';

export const COLUMN_FLAGS: Record<ColumnRole, { flag: string; holds: string }> = {
  password: { flag: '--password-column', holds: 'passwords' },
  title: { flag: '--title-column', holds: "entries' titles" },
  site: { flag: '--site-column', holds: 'web addresses' },
  username: { flag: '--username-column', holds: 'usernames' },
  folder: { flag: '--folder-column', holds: 'folders' },
  totp: { flag: '--totp-column', holds: 'one-time codes' },
  number: { flag: '--column', holds: 'card numbers' },
  id: { flag: '--id-column', holds: 'your own IDs for the cards' },
  reference: { flag: '--reference-column', holds: "second IDs, such as the gateway's tokens" },
  expiry: { flag: '--expiry-column', holds: 'expiry dates' },
  expiryMonth: { flag: '--expiry-month-column', holds: 'expiry months' },
  expiryYear: { flag: '--expiry-year-column', holds: 'expiry years' },
  first8: { flag: '--first8-column', holds: 'first 8 digits' },
  last4: { flag: '--last4-column', holds: 'last 4 digits' },
  address: { flag: '--column', holds: 'addresses' },
};

function optionFor(role: ColumnRole): Option {
  const { flag, holds } = COLUMN_FLAGS[role];
  return new Option(`${flag} <name>`, holds).argParser(column);
}

/** Adds the column flags, and gives the function that reads them back. */
export function addColumnOptions(command: Command, kind: AuditKind): () => ColumnMapping | undefined {
  command.optionsGroup('Columns of a table, by header name, by position from 1, or "none":');
  for (const role of KIND_ROLES[kind]) command.addOption(optionFor(role));
  command.option('--header', 'the first row holds names').option('--no-header', 'the first row holds data');
  if (takes(kind, 'carry')) {
    command.option(
      '--carry <column,...>',
      'your own columns, kept for matches only',
      (text, earlier?: string[]) => [
        ...(earlier ?? []),
        ...text
          .split(',')
          .map((name) => name.trim())
          .filter(Boolean),
      ],
    );
  }
  return () => {
    const carry = command.getOptionValue('carry') as string[] | undefined;
    const given = KIND_ROLES[kind].flatMap((role) => {
      const value = command.getOptionValue(optionFor(role).attributeName()) as
        | ReturnType<typeof column>
        | undefined;
      return value === undefined ? [] : [[role, value || null] as const];
    });
    const hasHeader = command.getOptionValue('header') as boolean | undefined;
    return given.length === 0 && hasHeader === undefined && !carry
      ? undefined
      : { roles: Object.fromEntries(given), hasHeader, carry };
  };
}

/** The flag that names the column without which a table of this kind cannot be read. */
export function mainColumnFlag(kind: AuditKind): string {
  return COLUMN_FLAGS[KIND_ROLES[kind][0]].flag;
}
