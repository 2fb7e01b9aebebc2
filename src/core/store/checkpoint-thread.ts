import { answerRequests } from '../threads.ts';
import { openDatabase } from './database.ts';

answerRequests(([folder, key]: [string, string]) => {
  using db = openDatabase(folder, key);
  db.pragma('wal_checkpoint(PASSIVE)');
});
