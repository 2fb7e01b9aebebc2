import { headerWords, normaliseHeader } from '../table/header.ts';
import { mentionsSecret, NAMES } from '../vocabulary.ts';

const CARD =
  '(?:(?:credit|debit|payment)?cards?|cc|(?:kredit)?karten?|carte(?:bancaire|decredit)?|tarjeta(?:decredito)?|carta(?:dicredito)?|cartao(?:decredito)?|kaart|kort|karty|kart)';
const NUMBER = '(?:numbers?|num|no|nr|nbr|nummer|numero|numer|numarasi|n)';
const OF = '(?:de|dela|del|della|di|do|du)?';
const ID = `(?:id|ref|reference|referenz|referencia|code|codigo|codice|key|identifiant|identifier|${NUMBER})`;
const CUSTOMER =
  '(?:customers?|cust|clients?|clientes?|shoppers?|members?|users?|subscribers?|donors?|kunden?|klant|kund|klienta?)';
const EXPIRY =
  '(?:exp|expiry|expires?|expiration|validthru|validuntil|validto|ablauf|gultigbis|gueltigbis|verfalls?|vencimiento|caducidad|scadenza|validade|validite|verval)';
const MONTH = '(?:month|mm|mo|monat|mois|mes|mese|maand)';
const YEAR = '(?:year|yy|yyyy|yr|jahr|annee|ano|anno|jaar)';
const DATE = '(?:date|datum|fecha|data|at|on|mmyy|mmyyyy)';

/** Patterns for whole normalised names, the most telling kind first. They add to the names that all tables share. */
const KINDS = {
  code: `${CARD}?(?:c[va]v2?|cvc2?|cvn2?|cv2|csc|cvd|sec(?:urity)?(?:code|digits|number)|verification(?:code|value)|(?:pruf|pruef)(?:nummer|ziffer)|sicherheitscode|cryptogramme(?:visuel)?|codedesecurite|codigodeseguridad|codigodeseguranca|codicedisicurezza)(?:cv[cv]2?|code|value|${NUMBER})?|.*(?:card(?:verification)?code|securitycode|cardverification(?:value|${NUMBER}))`,
  pin: `${CARD}?(?:pin(?:block|code|${NUMBER})?|geheimzahl)`,
  track: `(?:${CARD}|pos)?(?:track[123]?(?:equivalent)?(?:data)?[123]?|mag(?:netic)?stripe(?:data)?|swipe(?:data)?)`,
  number: `(?:full|masked|truncated|primary)?(?:${CARD}(?:account)?${NUMBER}[12]?|${CARD}?f?pans?(?:${NUMBER})?)|${NUMBER}${OF}${CARD}|primaryaccountnumber|ccn|${NAMES.card.join('|')}`,
  first8: `${CARD}?(?:first(?:8|eight|6|six)(?:digits)?|(?:issuer)?bin[68]?|iin|prefix)`,
  last4: `${CARD}?(?:last(?:4|four)(?:digits)?|suffix|endingin)|cardsummary`,
  expiryMonth: `${CARD}?${EXPIRY}(?:date)?${MONTH}|${MONTH}${OF}d?${EXPIRY}|${CARD}${MONTH}`,
  expiryYear: `${CARD}?${EXPIRY}(?:date)?${YEAR}|${YEAR}${OF}d?${EXPIRY}|${CARD}${YEAR}`,
  expiry: `${CARD}?(?:${DATE}${OF}d?)?${EXPIRY}${DATE}{0,2}|mmyy|${NAMES.expiry.join('|')}`,
  holder: `${CARD}?(?:holder|owner|inhaber|houder)(?:name)?|(?:${CARD}|${CUSTOMER}|billing|first|last|full|sur|vor|nach)?name|nameoncard|nom|nombre|nome|naam|titulaire|titular|titolare`,
  otherPayment:
    '(?:.*iban.*|.*paypal.*|bankaccounts?(?:id|number|accountnumber)?|routingnumber|billingagreementid)',
  transaction: '.*(?:transaction|txn|trace)(?:ids?|identifier|reference)|networktxreference',
  cardId: `(?:${CARD}|paymentmethods?|sources?|(?:customer)?paymentprofile|storedpaymentmethod|recurringdetail)(?:id|ref|reference)`,
  customerId: `(?:merchant|old|external)?${CUSTOMER}(?:profile)?${ID}?|${ID}${OF}${CUSTOMER}|accounts?(?:id|ref)`,
  id: `(?:merchant|external|record|row)?(?:id|ref|reference|referenz|referencia|uuid|identifiant|identifier)`,
  otherId: `(?:order|invoice|subscription|booking|contract|profile)s?${ID}`,
  email: `${CUSTOMER}?e?mail(?:address)?|${NAMES.email.join('|')}`,
  note: '(?:notes?|comments?|memo|remarks?|description|label|title)',
  maybeNumber: `${CARD}|${NUMBER}|(?:account|acct)${NUMBER}?`,
  maybeCode: 'cid',
  month: MONTH,
  year: YEAR,
} as const;

/** `token` also covers network tokens, whose digits cannot be told from a card's. */
export type NameKind = keyof typeof KINDS | 'token' | 'password';

const PATTERNS = Object.entries(KINDS).map(([kind, source]) => ({
  kind: kind as NameKind,
  pattern: new RegExp(`^(?:${source})$`),
}));
const TOKEN_WORD = /^(?:(?:network|card|payment)?token|tokeni[sz]ed|[dm]pan|alias|jeton)$/;
const CODE_WORD = /^(?:c[va]v|cvc|cvn)2?$|^cv2$/;
/** What a gateway answered about the code, such as `cvc_check`. */
const CODE_OUTCOME = /check|result|resp|status|match|required|present|provided|supplied|indicator/;

/** What a header, or a dotted path of JSON keys, says that its column holds. */
export function kindOfName(name: string): NameKind | undefined {
  const segments = name
    .slice(-200)
    .replace(/\(.*\)\s*$/, '')
    .split('.');
  const withParent = segments.slice(-2).join(' ');
  const kind =
    kindOfNormalised(normaliseHeader(withParent)) ?? kindOfNormalised(normaliseHeader(segments.at(-1) ?? ''));
  const saysCode = headerWords(withParent).some((word) => CODE_WORD.test(word));
  if (saysCode && !CODE_OUTCOME.test(normaliseHeader(withParent))) return kind ?? 'code';
  if (!kind && mentionsSecret(withParent)) return 'password';
  const couldBeToken = kind === undefined || kind === 'number' || kind === 'maybeNumber';
  const saysToken = headerWords(segments.length > 2 ? withParent : name).some((word) =>
    TOKEN_WORD.test(word),
  );
  return couldBeToken && (saysToken || /device ?(?:pan|account)/.test(headerWords(name).join(' ')))
    ? 'token'
    : kind;
}

export function isNameInCardList(normalised: string): boolean {
  return TOKEN_WORD.test(normalised) || kindOfNormalised(normalised) !== undefined;
}

function kindOfNormalised(name: string): NameKind | undefined {
  return PATTERNS.find(({ pattern }) => pattern.test(name))?.kind;
}
