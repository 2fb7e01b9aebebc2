import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs as AriaTabs } from 'react-aria-components';
import { formatCount } from '../../shared/format.ts';

export interface TabSpec<Id extends string> {
  id: Id;
  name: string;
  count?: number;
  content: ReactNode;
}

interface Props<Id extends string> {
  label: string;
  tabs: TabSpec<Id>[];
  selected: Id;
  onSelect: (id: Id) => void;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: Props<Id>): ReactNode {
  return (
    <AriaTabs
      className="stack"
      selectedKey={selected}
      onSelectionChange={(key) => onSelect(tabs.find((tab) => tab.id === key)?.id ?? selected)}
    >
      <TabList className="tabs" aria-label={label}>
        {tabs.map(({ id, name, count }) => (
          <Tab key={id} id={id} className="tab">
            {name} {count !== undefined && <span className="tab-count">{formatCount(count)}</span>}
          </Tab>
        ))}
      </TabList>
      {tabs.map(({ id, content }) => (
        <TabPanel key={id} id={id} className="stack">
          {content}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
