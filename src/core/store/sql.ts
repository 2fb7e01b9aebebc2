/** SQL that tests against a list, which is bound to `:name` as a JSON array. `value` is SQL on each of its members. */
export function inList(name: string, value = 'value'): string {
  return `IN (SELECT ${value} FROM json_each(:${name}))`;
}
