import { escapeControls } from '../../shared/escape-text.ts';

/** JSON that parses to exactly the same text, with nothing in it that acts on a terminal or an editor. */
export function escapedJson(value: unknown): string {
  return escapeJsonText(JSON.stringify(value));
}

/** The same for JSON that is already text, or a part of it that ends between values. */
export function escapeJsonText(json: string): string {
  // Nearly all is ASCII, which is far quicker to tell than to search.
  if (Buffer.byteLength(json) === json.length && !json.includes('\u007f')) return json;
  return json.replace(
    /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Makes text safe as the content or a quoted attribute of HTML or XML. */
export function escapeMarkup(text: string): string {
  return escapeControls(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
