export function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let index = digits.length - 1, doubled = false; index >= 0; index--, doubled = !doubled) {
    const digit = digits.charCodeAt(index) - 48;
    sum += doubled ? digit * 2 - (digit > 4 ? 9 : 0) : digit;
  }
  return sum % 10 === 0;
}

/** The one digit that makes `body` pass the Luhn check. */
export function luhnCheckDigit(body: string): string {
  let digit = 0;
  while (!passesLuhn(`${body}${digit}`)) digit++;
  return String(digit);
}
