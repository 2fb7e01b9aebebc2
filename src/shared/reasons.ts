/** Why a look-up has no answer yet. Finishing the audit asks again. */
const PENDING_REASONS = {
  interrupted: 'The audit stopped before this look-up was answered.',
  cancelled: 'The audit was cancelled before this look-up was answered.',
  offline: 'The audit ran offline.',
  'no-credentials': 'No source was set up to answer.',
  refused: 'The service refused the credentials.',
  forbidden:
    'The service answered 403, as it does when this look-up is not enabled for the account, or a limit is reached.',
  quota: "The account's quota of requests is spent.",
  'request-limit': 'The limit that you set on requests to the service was reached.',
  throttled: 'The service kept asking us to slow down.',
  unreachable: 'The service could not be reached.',
  certificate: "The service's certificate is not trusted.",
  'service-fault': 'The service answered with an error.',
  'bad-reply': 'The reply was not one that the service is specified to give.',
  'too-large': "The service's reply was too large.",
  unconfirmed:
    'The service answered 404 without showing that it works, as happens with a mistyped address or a broken route.',
  'no-answer': "The service's reply left this address out.",
  'pwned-unreachable': 'Pwned Passwords could not be reached.',
  'pwned-certificate': "Pwned Passwords' certificate is not trusted.",
  'pwned-no-answer': "Pwned Passwords gave no list for its hash's prefix.",
  'pwned-partial': "Pwned Passwords' list for its hash's prefix had lines missing, or was another prefix's.",
  'pwned-unconfirmed':
    'Pwned Passwords gave no whole list with a famous password in it, as happens with a broken mirror or proxy.',
  'corpus-gap': 'The part of the local corpus that would hold it is missing or damaged.',
  'sandbox-reply': 'The sandbox answered, and it cannot finish a real audit.',
} as const;

/** Why an item cannot be looked up as the input has it. */
const UNCHECKABLE_REASONS = {
  unreadable: 'The row could not be read. Check it in the source and export again.',
  'doubtful-quoting':
    "The row's quotation marks are unbalanced, so its text is uncertain. Correct them, or export in another format.",
  'lost-characters':
    'Some of its characters could not be decoded, or were lost in an earlier conversion. Choose the encoding (--encoding on the command line), or export again without re-saving.',
  'guessed-encoding':
    'No match was found, but some of its characters were guessed. Audit the file again, and choose its encoding (--encoding on the command line).',
  'garbled-text':
    'No match was found, but a pipe or a redirection may have changed its characters, as those of PowerShell do. Audit a file that the exporting program wrote itself. If the text is right, choose its encoding (--encoding on the command line).',
  'unresolved-reference':
    'The file has a reference, an alias or a mask in place of the password. Export the password, or audit the KDBX file itself.',
  'hidden-password':
    'The password is missing, as it is when Bitwarden hides it from the account that listed the items. Audit an export from the Admin Console, or list them with an account that can view passwords.',
  'stray-secret':
    'The entry has no password, but another of its fields may hold a password or a card number. If so, move it to its own field.',
  'spreadsheet-damage':
    'A spreadsheet changed the value, for example by rounding it. Export again with the column as text.',
  masked: 'The number is masked. A check needs the full number, or its first 8 and last 4 digits.',
  token:
    'This is a token, not a card number. Ask the gateway for the numbers, or for the first 8 and last 4 digits.',
  'invalid-number':
    'The number fails its check digit, or does not have 12 to 19 digits. Correct it in the source.',
  'invalid-address': 'This is neither an email address nor a SHA-256 hash. Correct it in the source.',
  'is-password': 'The address is also a password in this vault, so its hash is not sent.',
  'not-kept': 'Card numbers are never kept for re-checks. Audit the file again, or leave cards out.',
  'left-out': 'You left it out, or chose no source that can look it up.',
} as const;

/** Why there is nothing to check. */
const SKIP_REASONS = {
  note: 'A note has no password.',
  trash: 'The entry is in the trash.',
  blank: 'The entry has no password.',
  remark: 'The entry has a remark in place of a password, as when it signs in through another account.',
  'not-a-login': 'This kind of entry has no password.',
  'no-card': 'The row has no card.',
  'not-a-card': 'The row holds another means of payment.',
  'no-address': 'The row has no address.',
} as const;

export type PendingReason = keyof typeof PENDING_REASONS;
export type UncheckableReason = keyof typeof UNCHECKABLE_REASONS;
export type SkipReason = keyof typeof SKIP_REASONS;
export type Reason = PendingReason | UncheckableReason | SkipReason;

export const REASON_WORDS: Record<Reason, string> = {
  ...PENDING_REASONS,
  ...UNCHECKABLE_REASONS,
  ...SKIP_REASONS,
};

export function isSkipReason(reason: Reason): reason is SkipReason {
  return reason in SKIP_REASONS;
}
