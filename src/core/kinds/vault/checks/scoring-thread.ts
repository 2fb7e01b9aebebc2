import type { Unscored } from '../../../run/intake.ts';
import { answerRequests } from '../../../threads.ts';
import { createScorer } from './strength.ts';

const score = createScorer();
answerRequests((passwords: Unscored[]) => passwords.map(score));
