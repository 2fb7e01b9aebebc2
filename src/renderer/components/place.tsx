import { Suspense, useState, type ReactNode } from 'react';
import { Page, WithinPage } from './page.tsx';
import { Loading } from './states.tsx';
import { Tabs, type TabSpec } from './tabs.tsx';

interface Props<Id extends string> {
  title: string;
  actions?: ReactNode;
  narrow?: boolean;
  /** With only one, no tabs are shown. */
  tabs: [TabSpec<Id>, ...TabSpec<Id>[]];
  initialTab: Id;
}

/** A place in the sidebar that holds several screens, as tabs under one title. */
export function Place<Id extends string>({ title, tabs, initialTab, ...page }: Props<Id>): ReactNode {
  const [chosen, setChosen] = useState(initialTab);
  return (
    <Page title={title} {...page}>
      <WithinPage value>
        {tabs.length === 1 ? (
          tabs[0].content
        ) : (
          <Tabs
            label={title}
            tabs={tabs.map((tab) => ({
              ...tab,
              content: <Suspense fallback={<Loading />}>{tab.content}</Suspense>,
            }))}
            selected={tabs.some(({ id }) => id === chosen) ? chosen : tabs[0].id}
            onSelect={setChosen}
          />
        )}
      </WithinPage>
    </Page>
  );
}
