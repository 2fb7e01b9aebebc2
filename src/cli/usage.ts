import type { CommanderError } from 'commander';
import { UserError } from '../shared/errors.ts';
import { joined } from '../shared/format.ts';

const SECRET_OPTION = /^-(p|-(master-)?pass(word|phrase)?|-(api-|data-)?(secret|key))$/;
const SECRETS_REMEDY =
  'Secrets are never given as arguments, where other users and the shell\'s history would see them. Use the prompt, --password-stdin or "exposure-audit login".';

export function badUsage(message: string, command?: string): UserError {
  const help = joined(' ', ['exposure-audit', command, '--help']);
  return new UserError('usage', message, `Run "${help}" for the options and examples.`);
}

/** Commander's messages quote what was typed, which may be a secret in the wrong place. These name only the option. */
export function usageError({ code, message }: CommanderError, command?: string): UserError {
  const suggestion = /\n\((Did you mean [\w ,-]+\?)\)$/.exec(message)?.[1];
  const refuse = (text: string): UserError => badUsage(suggestion ? `${text} ${suggestion}` : text, command);
  switch (code) {
    case 'commander.help':
      return refuse('Name one of the commands.');
    case 'commander.unknownCommand':
      return refuse('There is no such command.');
    case 'commander.excessArguments':
      return refuse('There are too many arguments. Put quotation marks around any that holds a space.');
    case 'commander.unknownOption': {
      const option = /'(--[a-z-]+(?=['=])|-[a-z])/i.exec(message)?.[1];
      const text = option ? `There is no option ${option} here.` : 'There is no such option.';
      return option && SECRET_OPTION.test(option)
        ? new UserError('usage', text, SECRETS_REMEDY)
        : refuse(text);
    }
    case 'commander.invalidArgument': {
      const option = /^error: option '(--[a-z\d-]+)/.exec(message)?.[1] ?? 'The argument';
      return refuse(`${option} takes ${message.slice(message.lastIndexOf('Give ') + 'Give '.length)}`);
    }
    default:
      return refuse(`${message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase())}.`);
  }
}
