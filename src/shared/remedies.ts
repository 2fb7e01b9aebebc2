// Everything that a task can ask the user to do.

const marked = (decision: string): string => `No action on this match: it is marked "${decision}".`;

export const REMEDY_WORDS = {
  'clean-device': 'Have the devices that use this address checked for malware before changing anything.',
  'change-saved':
    'From a clean device, change every password that was saved or typed there, and turn on a second factor.',
  'end-sessions': 'End all its sessions, since such malware takes cookies too.',
  'change-used': 'Change the passwords used with this address, and turn on a second factor.',
  'warn-of-phishing': 'Warn its user to expect phishing that quotes the exposed details.',

  'change-password': 'Change the password to a long, generated one that is used nowhere else.',
  'change-unless-after-breach': 'Change the password, unless you know that it is newer than the exposure.',
  'change-unless-after-malware': 'Change the password, unless it is newer than the infection.',
  'stop-sharing': 'Give each entry that shares it a password of its own.',
  'review-account': "End the account's other sessions, and look through its recent activity.",
  'add-second-factor': 'Turn on a second factor, if the site offers one.',
  'use-https': 'Save the site with https://, if it offers that.',
  'change-poor-code':
    'If it is a date, a pattern or the code that it came with, or opens something else too, choose another.',
  'delete-if-closed': 'If the account is closed, delete the entry. If not, change the password.',
  'review-exclusion': 'Check that the reason for excluding it still holds. If not, change the password.',
  'replace-own-card': 'Ask the issuer to replace the card, and check its recent statements.',
  'audit-whole-number': 'Audit the whole card number, or ask the issuer about it.',

  'stop-charging': 'Stop charging the card and ask the customer for another.',
  'ask-customer': 'Ask the customer for another card. The present one can be charged meanwhile.',
  'ask-customer-later':
    'Ask the customer for another card when you are next in touch, and watch for disputes.',
  'ask-if-renewed':
    'If it is still being charged, ask the customer for another card: a renewed one often keeps its number.',
  'confirm-match': 'Confirm with the gateway or issuer before contacting the customer.',
  'confirm-number': 'Confirm the number in the source.',
  'delete-expired': 'Delete the expired card if it is no longer needed.',
  'review-duplicates': 'Check whether every record of this card is needed.',
  'remove-test-card': 'Remove the test card from live records.',
  'erase-codes': 'Erase the security code, PIN or track data from the source.',
  'erase-number': 'Erase the card number from the other column.',
  truncate: 'Keep at most the first 8 and last 4 digits.',

  'confirm-fix': 'Look it up, to confirm the fix.',
  'finish-audit': 'Finish the audit.',
  'audit-again': 'Put the cause right, and audit it again.',
  'marked-done': marked('done'),
  'marked-contacted': marked('contacted'),
  'marked-fixed': marked('fixed by hand'),
  'marked-false-match': marked('false match'),
  'marked-accepted': marked('accepted risk'),
};
export type Remedy = keyof typeof REMEDY_WORDS;

/** Codes, and their words for whoever only shows them. */
export function worded(remedies: Remedy[]): { remedies: Remedy[]; actions: string[] } {
  return { remedies, actions: remedies.map((remedy) => REMEDY_WORDS[remedy]) };
}
