import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { RevisionContext } from '../data/revision.ts';
import { Shell } from './shell.tsx';

export function App(): ReactNode {
  const [revision, setRevision] = useState(0);
  const refresh = useCallback(() => setRevision((count) => count + 1), []);

  // The command line shares the data folder, and may have changed it while the window was behind.
  useEffect(() => {
    let wasAway = false;
    const listening = new AbortController();
    window.addEventListener('blur', () => (wasAway = !document.hasFocus()), listening);
    window.addEventListener('focus', () => wasAway && refresh(), listening);
    return () => listening.abort();
  }, [refresh]);

  return (
    <RevisionContext value={revision}>
      <Shell refresh={refresh} />
    </RevisionContext>
  );
}
