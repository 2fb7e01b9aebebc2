// What a front end does with the lists, with no workspace open.
export { removeCopies, siteLists } from './copies.ts';
export { updateSiteLists } from './update.ts';
