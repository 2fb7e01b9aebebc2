import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openAddressList } from '../src/core/import/addresses/open-address-list.ts';
import { openSourceFile } from '../src/core/import/source-file.ts';
import { openVault } from '../src/core/import/vault/open-vault.ts';

// Files in the layouts of public bug reports, with what each must look up. They are kept outside this repository.
const folder = join(import.meta.dirname, '..', '..', 'shared', 'cases');
const answers = join(folder, 'expected.json');

interface Answer {
  command?: 'emails' | 'cards';
  options?: string[];
  passwords?: string[];
  cards?: string[];
  addresses?: string[];
  orUnchecked?: boolean;
}

describe('files that other readers misread', () => {
  if (!existsSync(answers)) {
    test('are read correctly', (context) => context.skip('../shared/cases is not there'));
    console.warn('Skipped the misread files: ../shared/cases is not there.'); // oxlint-disable-line no-console
    return;
  }
  const cases = Object.entries(JSON.parse(readFileSync(answers, 'utf8')) as Record<string, Answer>).filter(
    ([name]) => !name.endsWith('.xlsx'),
  );

  test.for(cases.filter(([, { command }]) => !command))('%s', async ([name, answer]) => {
    const password = answer.options?.[answer.options.indexOf('--password-column') + 1];
    const { entries } = await openVault(await openSourceFile(join(folder, name)), {
      columns: password ? { roles: { password } } : undefined,
    });
    const readings = entries.flatMap((entry) => entry.passwords.map((each) => each.readings));
    expect(readings).toEqual(answer.passwords?.map((text) => expect.arrayContaining([text])));
    expect(entries.flatMap((entry) => entry.cards.map(({ number }) => number))).toEqual(answer.cards ?? []);
    const others = entries.filter((entry) => entry.passwords.length + entry.cards.length === 0);
    expect(others.filter((entry) => !(answer.orUnchecked && entry.problem))).toEqual([]);
  });

  test.for(cases.filter(([, { command }]) => command === 'emails'))('%s', async ([name, answer]) => {
    const { records } = await openAddressList(await openSourceFile(join(folder, name)));
    expect(records.map(({ value }) => value)).toEqual(
      answer.addresses?.map((address) => ({ form: 'address', address })),
    );
  });
});
