import { expect, test } from 'vitest';
import { openAddressList } from './addresses/open-address-list.ts';
import { openCardList } from './cards/open-card-list.ts';
import { fileOf } from './table/testing/files.ts';
import { openVault } from './vault/open-vault.ts';

test.for([
  ['addresses', (text: string) => openAddressList(fileOf(text))],
  ['cards', (text: string) => openCardList(fileOf(text), { today: new Date() })],
  ['a vault', (text: string) => openVault(fileOf(text), {})],
] as const)('a 10 MB line of %s is refused with its number and the limit', async ([, open]) => {
  for (const item of ['ann@example.com ', 'ann@example.com,']) {
    await expect(open(`\nemail\n${item.repeat(625_000)}\n`)).rejects.toThrow(/Line 3 .* limit of 8 MB/);
  }
});

test('a line of addresses just inside the limit is read, whatever it holds', async () => {
  for (const filler of ['a', '"', '"a']) {
    const { records } = await openAddressList(
      fileOf(`ann@example.com,${filler.repeat(8e6 / filler.length)}`),
    );
    expect(records[0]!.value).toEqual({ form: 'address', address: 'ann@example.com' });
  }
});
