import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { focusSearch } from './fields.tsx';
import { Empty } from './states.tsx';

/** Says that the filters emptied a list, so that it is never taken for a clean result. */
export function NoMatches({ onClear }: { onClear: () => void }): ReactNode {
  return (
    <Empty
      icon={ListFilter}
      title="Nothing passes these filters"
      actions={<ClearButton onClear={onClear}>Clear the filters</ClearButton>}
    >
      The search or the filters hide every row.
    </Empty>
  );
}

/** The button disappears when the rows come back, so it hands the focus on. */
export function ClearButton({
  onClear,
  quiet,
  children,
}: {
  onClear: () => void;
  quiet?: boolean;
  children: string;
}): ReactNode {
  function clear(): void {
    onClear();
    focusSearch();
  }
  return (
    <Button variant={quiet ? 'quiet' : undefined} onPress={clear}>
      {children}
    </Button>
  );
}
