import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const REQUEST =
  'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1';

/** Self-signed, for 127.0.0.1. The key is written beside it. */
export function writeCertificate(path: string): { key: string; cert: string } {
  const keyPath = `${path}.key`;
  execFileSync('openssl', [...REQUEST.split(' '), '-keyout', keyPath, '-out', path], { stdio: 'pipe' });
  return { key: readFileSync(keyPath, 'utf8'), cert: readFileSync(path, 'utf8') };
}
