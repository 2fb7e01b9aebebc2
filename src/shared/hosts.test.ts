import { expect, test } from 'vitest';
import { isUnencrypted } from './hosts.ts';

test('only a password that crosses the internet in the clear is unencrypted', () => {
  const near =
    '127.0.0.1 10.1.2.3 172.16.0.1 172.31.9.9:81 192.168.1.1 169.254.0.9 100.64.0.1 [::1] [fd12::1] [fe80::1] nas printer.local a.home.arpa x.onion';
  const far =
    '172.32.0.1 192.169.1.1 100.128.0.1 [2001:db8::1] 10.0.0.1.shop.com local.com onion.com nas@shop.com';
  const flagged = (hosts: string) => hosts.split(' ').filter((host) => isUnencrypted(`http://${host}/`));
  expect(flagged(`${near} ${far}`)).toEqual(far.split(' '));
  expect(['http://', 'https://shop.com', 'shop.com'].filter(isUnencrypted)).toEqual([]);
});
