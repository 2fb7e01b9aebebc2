export type JsonObject = Record<string, unknown>;

/** Thrown by the readers of replies. It carries nothing of the reply. */
export function malformed(): never {
  throw new TypeError('malformed reply');
}

export function parseJson(body: string, reviver?: Parameters<typeof JSON.parse>[1]): unknown {
  return JSON.parse(body.startsWith('\uFEFF') ? body.slice(1) : body, reviver);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : malformed();
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : malformed();
}

export function optionalText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function optionalCount(value: unknown): number | undefined {
  const count = typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
  return typeof count === 'number' && Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}
