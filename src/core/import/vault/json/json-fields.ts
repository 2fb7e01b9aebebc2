import { isCardNumber, isNote, type Field } from '../fields.ts';
import { namesPassword } from '../../vocabulary.ts';
import { at, flag, isList, isRecord, text } from './values.ts';

/** How the formats name the parts of a field, the better name first. */
const LABEL_KEYS = ['label', 'title', 'fieldName', 'name', 't', 'designation', 'purpose', 'id', 'n', 'type'];
const VALUE_KEYS = ['value', 'v', 'data'];
const TYPE_KEYS = ['type', 'fieldType', 'k'];
/** Bitwarden's hidden type is 1. */
const CONCEALED_TYPE = /^(?:hidden|concealed.*|password|P|1)$/i;
const NOT_CURRENT = /history|attachment|passkey|fido2/i;

/** The fields of an item in any JSON format, however deep they lie. */
export function jsonFields(value: unknown, key = '', isCustom = false): Field[] {
  if (typeof value === 'string') {
    const matters = isCustom || isCardNumber(value) || isNote(key) || namesPassword(key) === 'sure';
    return matters ? [{ label: key, value, concealed: key.startsWith('$secret') }] : [];
  }
  if (isList(value)) return [...value].flatMap((member) => jsonFields(member, key, isCustom));
  if (!isRecord(value) || flag(value, 'deleted')) return [];
  const field = asField(value, key);
  if (field) return [field];
  // Keeper files custom fields under their labels.
  return Object.entries(value).flatMap(([name, inner]) =>
    NOT_CURRENT.test(name) ? [] : jsonFields(inner, name, key === 'custom_fields'),
  );
}

/** An object such as `{label, type, value}`. Its value may be wrapped, as in `{concealed: "…"}`. */
function asField(record: Record<string, unknown>, key: string): Field | undefined {
  // Elsewhere than in pass-cli's fields, `content` is a whole item.
  const valueKeys = Object.keys(record).sort().join() === 'content,name' ? ['content'] : VALUE_KEYS;
  const held = valueKeys.map((name) => at(record, name)).find((inner) => inner !== undefined);
  const [wrapper = '', value] = isRecord(held) ? onlyMember(held) : ['', held];
  if (typeof value !== 'string') return undefined;
  const types = [wrapper, ...TYPE_KEYS.map((name) => text(record, name))];
  if (types.some((type) => /otp|pin|^cc(?:cvc|type)/i.test(type))) return { label: 'PIN', value };
  const labels = [...LABEL_KEYS.map((name) => text(record, name)), key].filter(Boolean);
  const concealed = flag(record, 'sensitive') || types.some((type) => CONCEALED_TYPE.test(type));
  return { label: namesPassword(key) === 'sure' ? key : (labels[0] ?? ''), value, concealed };
}

function onlyMember(record: Record<string, unknown>): [string?, unknown?] {
  const members = Object.entries(record).filter(([, value]) => value !== null && value !== '');
  return members.length === 1 && members[0] ? members[0] : [];
}
