// An entry of a table is known by its names, and those depend on which columns were taken for them.
import { loginHost } from './sites.ts';

export interface Names {
  site: string;
  username: string;
  title: string;
  folder: string;
}

export function joinedNames({ site, username, title }: Omit<Names, 'folder'>): string {
  return [site, username, title].join('\n');
}

/**
 * Each gives the names that an entry had if its username or title was not read, or if another column was taken for its
 * title. They show the same entry only together with an unchanged password.
 */
export const OTHER_NAMES: ((names: Names) => string)[] = [
  ({ title }: Names) => title,
  ({ site }: Names) => loginHost(site),
  ({ username }: Names) => username,
  ({ folder }: Names) => folder,
].flatMap((titleOf) => [
  (names: Names) => joinedNames({ ...names, title: titleOf(names) }),
  (names: Names) => joinedNames({ ...names, username: '', title: titleOf(names) }),
]);
