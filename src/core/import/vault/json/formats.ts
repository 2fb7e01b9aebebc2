import { bitwarden } from './bitwarden.ts';
import type { JsonFormat } from './format.ts';

/** The first that recognises a document reads it. */
export const JSON_FORMATS: JsonFormat[] = [bitwarden];
