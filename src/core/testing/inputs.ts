import { hash } from 'node:crypto';
import { luhnCheckDigit } from '../../shared/card-numbers.ts';

export interface Login {
  title: string;
  password: string;
  username?: string;
  url?: string;
  folder?: string;
  totp?: string;
  changedAt?: string;
  editedAt?: string;
  hasPasskey?: boolean;
}

/** Strong, unlike any other, and the same for the same seed. */
export function strong(seed: string | number): string {
  return hash('sha256', `password ${seed}`, 'base64url').slice(0, 20);
}

export function card(serial: number, prefix = '45320151'): string {
  const body = prefix + String(serial).padStart(7, '0');
  return body + luhnCheckDigit(body);
}

export function logins(count: number): Login[] {
  return Array.from({ length: count }, (_, index) => ({
    title: `Site ${index + 1}`,
    password: strong(index),
  }));
}

/** A Bitwarden export, in which an entry keeps its ID for as long as it keeps its title. */
export function vault(entries: Login[], others: object[] = []): string {
  const folders = [...new Set(entries.flatMap(({ folder }) => folder ?? []))].map((name) => ({
    id: name,
    name,
  }));
  const items = entries.map(
    ({ title, password, username, url, folder, totp, changedAt, editedAt, hasPasskey }) => {
      const id = hash('sha256', title).slice(0, 12);
      const uris = [{ uri: url ?? `https://site-${id}.example` }];
      const login = {
        username,
        password,
        uris,
        totp,
        passwordRevisionDate: changedAt,
        fido2Credentials: hasPasskey ? [{}] : undefined,
      };
      return { id, type: 1, name: title, folderId: folder, login, revisionDate: editedAt };
    },
  );
  return JSON.stringify({ encrypted: false, folders, items: [...items, ...others] });
}

export function verdicts(audit: { items: { label: string; verdict: string }[] }): Record<string, string> {
  return Object.fromEntries(audit.items.map(({ label, verdict }) => [label, verdict]));
}
