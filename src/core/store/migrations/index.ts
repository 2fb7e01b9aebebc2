import type { Database } from 'better-sqlite3';
import { INITIAL_SCHEMA } from './001-initial.ts';
import { renameOwed } from './002-pending.ts';
import { addSeries } from './003-series.ts';
import { recordSources } from './004-sources.ts';
import { recordGuesses } from './005-guesses.ts';
import { addWatching } from './006-watching.ts';
import { addLines } from './007-lines.ts';
import { addOtherFolders } from './008-other-folders.ts';
import { addSightingsAndCarried } from './009-sightings.ts';
import { chainActivity } from './010-activity-chain.ts';
import { addTasks } from './011-tasks.ts';
import { addSites } from './012-sites.ts';
import { addRequests } from './013-requests.ts';
import { addPolicies } from './014-policies.ts';
import { addFormatIds } from './015-format-ids.ts';

/** It imports nothing from the rest of the engine, whose next release may expect another schema. */
export type Migration = (db: Database) => void;

/** Migration N takes the database from version N - 1 to N, which `user_version` records. A released one never changes. */
export const MIGRATIONS: Migration[] = [
  (db) => void db.exec(INITIAL_SCHEMA),
  // One to a line, in order.
  renameOwed,
  addSeries,
  recordSources,
  recordGuesses,
  addWatching,
  addLines,
  addOtherFolders,
  addSightingsAndCarried,
  chainActivity,
  addTasks,
  addSites,
  addRequests,
  addPolicies,
  addFormatIds,
];
