import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Empty } from './states.tsx';

/** Says that the filters emptied a list, so that it is never taken for a clean result. */
export function NoMatches({ onClear }: { onClear: () => void }): ReactNode {
  return (
    <Empty
      icon={ListFilter}
      title="Nothing passes these filters"
      actions={<Button onPress={onClear}>Clear the filters</Button>}
    >
      The search or the filters hide every row.
    </Empty>
  );
}
