import { CLEAN_DEVICE } from '../../kinds/addresses/advice.ts';
import { UNANSWERED_REMEDIES } from '../../kinds/ranking.ts';
import type { Subject } from '../../../shared/tasks.ts';

const ENTRIES_NAMED = 3;

/** One thing to do, and who needs it. */
export interface Remedy {
  text: string;
  counts: Record<Subject, number>;
  /** The titles of the first few entries. */
  entries: string[];
  /** The place of the most urgent row for which it is the first step. Infinity if it is no row's. */
  firstStepOf: number;
}

export interface Need {
  subject: Subject;
  actions: string[];
  title?: string;
  /** How many rows it stands for, if not one. */
  count?: number;
}

/** What was not checked is counted and listed on its own, and is for whoever runs the audit to put right. */
function isRemedy(action: string): boolean {
  return !Object.values(UNANSWERED_REMEDIES).includes(action);
}

/** `needs` come most urgent first, and so do the remedies. */
export function remediesFor(needs: Need[]): Remedy[] {
  const remedies = new Map<string, Remedy>();
  for (const [place, { subject, actions, title, count = 1 }] of needs.entries()) {
    for (const [step, text] of actions.filter(isRemedy).entries()) {
      const remedy = remedies.get(text) ?? {
        text,
        counts: { login: 0, card: 0, address: 0, file: 0 },
        entries: [],
        firstStepOf: Infinity,
      };
      remedies.set(text, remedy);
      remedy.counts[subject] += count;
      if (subject === 'login' && title && remedy.entries.length < ENTRIES_NAMED) remedy.entries.push(title);
      if (step === 0) remedy.firstStepOf = Math.min(remedy.firstStepOf, place);
    }
  }
  // Malware that is still there would take every new password, so cleaning comes before all else.
  const isCleaning = ({ text }: Remedy): number => Number(text === CLEAN_DEVICE);
  return [...remedies.values()].sort((first, second) => isCleaning(second) - isCleaning(first));
}
