import { dictionary } from '@zxcvbn-ts/language-common';
import { pick, type Random, randomText, seededRandom } from '../../src/sandbox/random.ts';

const ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789!@#$%^&*';
const WORDS = dictionary['diceware-common'];
const LOGINS_PER_PERSON = 20;
const EXPOSED_ONE_IN = 20;

export interface Login {
  title: string;
  url: string;
  username: string;
  password: string;
}

/** Half as a generator makes them and half as people do, which costs more to score. */
function inventPassword(random: Random): string {
  if (random() < 0.5) return randomText(random, ALPHABET, pick(random, [14, 16, 20, 24]));
  const words = pick(random, WORDS).replace(/^./, (first) => first.toUpperCase()) + pick(random, WORDS);
  return `${words}${1990 + Math.floor(random() * 36)}${pick(random, ['', '!', '#'])}`;
}

function loginsWith(passwords: string[]): Login[] {
  return passwords.map((password, index) => ({
    title: `Site ${index}`,
    url: `https://login.site-${index}.example/`,
    username: `person${Math.floor(index / LOGINS_PER_PERSON)}@firm.example`,
    password,
  }));
}

export function distinctLogins(count: number): Login[] {
  const random = seededRandom(1);
  const passwords = new Set<string>();
  while (passwords.size < count) passwords.add(inventPassword(random));
  return loginsWith([...passwords]);
}

/** One login in ten repeats an earlier password, and another one in ten varies one. */
export function everydayLogins(count: number): Login[] {
  const random = seededRandom(2);
  const passwords = [inventPassword(random)];
  while (passwords.length < count) {
    const draw = random();
    if (draw < 0.1) passwords.push(pick(random, passwords));
    else if (draw < 0.2) passwords.push(pick(random, passwords) + randomText(random, '0123456789', 1));
    else passwords.push(inventPassword(random));
  }
  return loginsWith(passwords);
}

/** Those to plant in a service or corpus. */
export function exposedPasswords(logins: Login[]): string[] {
  return logins.filter((_, index) => index % EXPOSED_ONE_IN === 0).map(({ password }) => password);
}
