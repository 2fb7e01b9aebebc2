import { answerRequests } from '../threads.ts';
import { inTransaction, openDatabase, type Db } from './database.ts';
import { insertCards, type CardsToSave } from './pending-card-writer.ts';

let connection: Db | undefined;

answerRequests((cards: CardsToSave) => {
  const db = (connection ??= openDatabase(cards.folder, cards.databaseKey));
  inTransaction(db, () => insertCards(db, cards));
});
