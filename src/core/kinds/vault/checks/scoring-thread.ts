import { answerRequests } from '../../../threads.ts';
import { countLeft, scoreNext, type ScoringQueue } from './scoring-queue.ts';
import { createScorer } from './strength.ts';

answerRequests((queue: ScoringQueue) => {
  const score = createScorer();
  while (countLeft(queue) > 0) scoreNext(queue, score);
});
