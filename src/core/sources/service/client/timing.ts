export { backoffMs, scaledTiming } from '../../http/timing.ts';
