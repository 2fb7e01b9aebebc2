import { expect, test } from 'vitest';
import { harness } from '../testing/harness.ts';

test("domains come from each series' latest audit, and an address counts once, answered or not", async () => {
  const data = { addresses: ['ann@firm.example'], domains: ['firm.example', 'spare.example'] };
  await using rig = await harness({ sandbox: { data } });
  await rig.audit('emails', 'old@sold.example', { series: 'Staff' });
  await rig.audit('emails', 'ann@firm.example\nben@firm.example\nme@gmail.com', { series: 'Staff' });
  await rig.audit('emails', 'ann@firm.example\ncat@shop.example', { series: 'Shop', offline: true });
  const domains = (demo = false) => rig.engine.queries.ownDomains({ demo });
  expect(domains().map(({ monitored }) => monitored)).toEqual([null, null]);

  await rig.engine.listDomains(rig.access, {});
  expect(domains().slice(0, 2)).toMatchObject([
    { domain: 'shop.example', monitored: false, addresses: 1, exposed: 0, notChecked: 1, series: ['Shop'] },
    {
      domain: 'firm.example',
      monitored: true,
      addresses: 2,
      exposed: 1,
      notChecked: 0,
      series: ['Shop', 'Staff'],
    },
  ]);
  expect(domains().at(-1)).toMatchObject({ domain: 'spare.example', monitored: true, addresses: 0 });
  expect(domains(true)).toEqual([]);
});
