import { z } from 'zod';

/** The schema of a call's input. `answer` is never set: it only carries the type of what the call gives. */
type Call<Shape extends z.ZodRawShape, Answer> = z.ZodObject<Shape> & { answer?: [Answer] };

/** Declares a call, as in `input({ id }).gives<AuditSummary>()`. */
export function input<Shape extends z.ZodRawShape>(
  shape: Shape,
): { gives<Answer = null>(): Call<Shape, Answer> } {
  return { gives: () => z.object(shape) };
}

export type AnswersOf<Calls extends Record<string, { answer?: [unknown] }>> = {
  [Name in keyof Calls]: NonNullable<Calls[Name]['answer']>[0];
};
