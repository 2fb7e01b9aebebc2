// --top and --all, for the commands that print a long list.
import { Option, type Command } from 'commander';
import { wholeNumber } from './values.ts';

export interface ListingOptions {
  top?: number;
  all?: boolean;
}

export function withListing(command: Command, rows: string): Command {
  return command
    .option('--top <n>', `how many ${rows} to print`, wholeNumber(1))
    .addOption(new Option('--all', `print all the ${rows}`).conflicts('top'));
}

/** How many rows to print. Undefined leaves that to the view. */
export function rowsWanted({ top, all }: ListingOptions): number | undefined {
  return all ? Infinity : top;
}
