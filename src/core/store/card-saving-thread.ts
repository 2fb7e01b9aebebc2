import { answerRequests } from '../threads.ts';
import { inTransaction, openDatabase, type Db } from './database.ts';
import { insertCards, type CardsToSave } from './pending-card-writer.ts';

let connection: Db | undefined;

answerRequests(({ folder, audit, reason, json }: CardsToSave) => {
  const db = (connection ??= openDatabase(folder));
  inTransaction(db, () => insertCards(db, audit, reason, JSON.parse(json) as unknown[]));
});
