import type { z } from 'zod';
import { UserError } from '../../shared/errors.ts';
import { CALL_INPUTS, type CallInput, type CallName, type CallOutputs } from '../../shared/ipc.ts';

export type Handlers = {
  [Name in CallName]: (input: CallInput<Name>) => CallOutputs[Name] | Promise<CallOutputs[Name]>;
};

/** Joins the features' handlers. A name that two of them claim is a fault at start-up. */
export function mergeHandlers<Parts extends Partial<Handlers>[]>(...parts: Parts): Merged<Parts> {
  const entries = parts.flatMap((part) => Object.entries(part));
  const merged = Object.fromEntries(entries);
  if (Object.keys(merged).length < entries.length) throw new Error('Two features handle the same call.');
  return merged as Merged<Parts>;
}

type Merged<Parts> = Parts extends [infer First, ...infer Rest] ? First & Merged<Rest> : unknown;

/** Runs the handler only for a known name and a payload that fits its schema. */
export function dispatch(handlers: Handlers, name: unknown, payload: unknown): unknown {
  if (typeof name !== 'string' || !Object.hasOwn(CALL_INPUTS, name)) throw badRequest();
  const handler = handlers[name as CallName] as (input: unknown) => unknown;
  return handler(validated<unknown>(CALL_INPUTS[name as CallName], payload));
}

export function validated<Value>(schema: z.ZodType<Value>, payload: unknown): Value {
  const parsed = schema.safeParse(payload);
  if (parsed.success) return parsed.data;
  if (parsed.error.issues.some((issue) => issue.code === 'too_big'))
    throw new UserError(
      'too-large',
      'A value is too long, or there are too many.',
      'Use less, and try again.',
    );
  throw badRequest();
}

function badRequest(): UserError {
  return new UserError(
    'bad-request',
    'The window asked for something that the app does not accept.',
    'Check what you entered, and try again.',
  );
}
