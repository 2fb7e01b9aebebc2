/** Numbers each password that more than one login uses, from 1. */
export function reuseGroups(uses: { password: string; login: string }[]): Map<string, number> {
  const firstLogin = new Map<string, string>();
  const groups = new Map<string, number>();
  for (const { password, login } of uses) {
    const first = firstLogin.get(password);
    if (first === undefined) firstLogin.set(password, login);
    else if (first !== login && !groups.has(password)) groups.set(password, groups.size + 1);
  }
  return groups;
}
