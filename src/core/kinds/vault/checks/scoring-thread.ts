import { answerRequests } from '../../../threads.ts';
import type { Unscored } from '../../parsed-input.ts';
import { createScorer } from './strength.ts';

const score = createScorer();
answerRequests((passwords: Unscored[]) => passwords.map(score));
