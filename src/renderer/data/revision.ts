import { createContext } from 'react';

/** Rises whenever the data folder may have changed, which makes every open query ask again. */
export const RevisionContext = createContext(0);
