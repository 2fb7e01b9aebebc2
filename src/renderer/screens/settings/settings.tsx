import { Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { PWNED_SENDS } from '../../../shared/outgoing.ts';
import { MEMORY_KEY_COST, type AccessStatus, type Settings as Saved } from '../../../shared/settings.ts';
import { useApp } from '../../app/context.ts';
import { Banner } from '../../components/banner.tsx';
import { Segments, Toggle } from '../../components/fields.tsx';
import { Facts } from '../../components/page.tsx';
import { Place } from '../../components/place.tsx';
import { Answer } from '../../components/states.tsx';
import type { TabSpec } from '../../components/tabs.tsx';
import { Account, HOLDER_WORDS } from './account.tsx';
import { Backup } from './backup.tsx';
import { Corpus } from './corpus.tsx';
import { Deadlines } from './deadlines.tsx';
import { Defaults } from './defaults.tsx';
import { RecoveryKey } from './recovery-key.tsx';
import { Retention } from './retention.tsx';
import { saveSettings } from './save-settings.ts';
import { Section } from './section.tsx';
import { SiteLists } from './site-lists.tsx';

export default function Settings(): ReactNode {
  const { settings } = useApp();
  const tab = (id: string, name: string, Content: (props: TabProps) => ReactNode): TabSpec<string> => ({
    id,
    name,
    content: <Answer query={settings}>{(saved) => <Content saved={saved} />}</Answer>,
  });
  return (
    <Place
      title="Settings"
      narrow
      initialTab="sources"
      tabs={[
        tab('sources', 'Sources', Sources),
        tab('audits', 'Audits', Audits),
        tab('workspace', 'Workspace', Workspace),
      ]}
    />
  );
}

interface TabProps {
  saved: Saved;
}

function whatIsChecked({ pwned, corpusPath }: Saved, { credentials }: AccessStatus): string {
  if (credentials) return 'Passwords, addresses and cards can be checked.';
  return pwned || corpusPath
    ? 'Passwords can be checked. Addresses and cards need an account.'
    : 'No source is on, so audits run only the local checks.';
}

function Sources({ saved }: TabProps): ReactNode {
  const { state } = useApp();
  return (
    <>
      {state.data && <h2 className="headline">{whatIsChecked(saved, state.data.access)}</h2>}
      <div className="card">
        <Section title="Pwned Passwords" about="Free, for passwords.">
          <Toggle
            label="Look passwords up in Pwned Passwords"
            hint={PWNED_SENDS}
            checked={saved.pwned}
            onChange={(pwned) => void saveSettings({ pwned })}
          />
        </Section>
        <Section title="Account" about="With an exposure service. All workspaces share it.">
          <Answer query={state}>{({ access }) => <Account access={access} />}</Answer>
        </Section>
        <Section title="Lists about sites" about="Free. All workspaces share them.">
          <SiteLists />
        </Section>
        <Section title="Local corpus" about="Pwned Passwords, offline. All workspaces share it.">
          <Corpus path={saved.corpusPath} />
        </Section>
      </div>
    </>
  );
}

function Audits({ saved }: TabProps): ReactNode {
  return (
    <div className="card">
      <Section title="Audits and reports" about="What new ones start with.">
        <Defaults saved={saved} />
      </Section>
      <Section title="Deadlines" about="The days to fix each priority. What is already overdue stays so.">
        <Deadlines saved={saved.dueDays} />
      </Section>
      <Section
        title="Retention"
        about="Older audits are removed for good. Open tasks, each series’ latest whole audit and the activity log stay."
      >
        <Retention days={saved.retentionDays} />
      </Section>
    </div>
  );
}

function Workspace({ saved }: TabProps): ReactNode {
  const { state } = useApp();
  return (
    <div className="card">
      <Section title="Recovery key" about="Opens this workspace if this computer’s key is lost.">
        <RecoveryKey />
      </Section>
      <Section title="Backup" about="This workspace and its key, as one encrypted file.">
        <Backup />
      </Section>
      <Section title="Appearance" about="For all workspaces.">
        <Segments
          label="Theme"
          value={saved.theme}
          options={[
            ['system', 'System', Monitor],
            ['light', 'Light', Sun],
            ['dark', 'Dark', Moon],
          ]}
          onChange={(theme) => void saveSettings({ theme })}
        />
      </Section>
      <Section title="This workspace" about="Give the fingerprint to whoever verifies your packs.">
        <Answer query={state}>
          {({ access, signerFingerprint, dataFolder, version, electronVersion }) => (
            <>
              {access.dataKey === 'memory' && <Banner tone="warning">{MEMORY_KEY_COST}</Banner>}
              <Facts
                facts={{
                  'Signer’s fingerprint': signerFingerprint && <code>{signerFingerprint}</code>,
                  'Data key': HOLDER_WORDS[access.dataKey],
                  'Data folder': <code>{dataFolder}</code>,
                  Version: `${version}, on Electron ${electronVersion}`,
                }}
              />
            </>
          )}
        </Answer>
      </Section>
    </div>
  );
}
