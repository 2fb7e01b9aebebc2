// What follows a card's prefix is held as one number, so that ten million of them fit in memory.
// A whole number's tail is positive, and a truncated one's negative.

export const PREFIX_LENGTH = 8;

/** The leading 1 keeps the tail's own zeros, and so its length. */
export function wholeTail(digits: string): number {
  let tail = 1;
  for (let at = PREFIX_LENGTH; at < digits.length; at++) tail = tail * 10 + digits.charCodeAt(at) - 48;
  return tail;
}

/** A mask's width says nothing sure of the number's length, so only the last four count. */
export function truncatedTail(last4: string): number {
  return -1 - Number(last4);
}

export function isWhole(tail: number): boolean {
  return tail > 0;
}

/** Both tails that this card number answers to. */
export function tailsOf(digits: string): number[] {
  return [wholeTail(digits), truncatedTail(digits.slice(-4))];
}
