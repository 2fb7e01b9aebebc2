import { z } from 'zod';

type Narrow = (value: unknown) => unknown;

/** Gives a function that keeps only the fields that the schema names, at any depth. Unlike parsing, it refuses nothing. */
export function narrowerFor<Schema extends z.ZodType>(
  schema: Schema,
): (value: z.infer<Schema>) => z.infer<Schema> {
  return compiled(schema) as (value: z.infer<Schema>) => z.infer<Schema>;
}

function compiled(schema: z.core.$ZodType): Narrow {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    const inner = compiled(schema.unwrap());
    return (value) => value && inner(value);
  }
  if (schema instanceof z.ZodArray) {
    const element = compiled(schema.element);
    return (values) => (values as unknown[]).map(element);
  }
  if (!(schema instanceof z.ZodObject)) return (value) => value;
  const fields = Object.entries<z.ZodType>(schema.shape).map(
    ([name, field]) => [name, compiled(field)] as const,
  );
  return (value) =>
    Object.fromEntries(
      fields.map(([name, narrow]) => [name, narrow((value as Record<string, unknown>)[name])]),
    );
}
