import { Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { PWNED_SENDS } from '../../../shared/outgoing.ts';
import { MEMORY_KEY_COST } from '../../../shared/settings.ts';
import { useApp } from '../../app/context.ts';
import { Banner } from '../../components/banner.tsx';
import { Segments, Toggle } from '../../components/fields.tsx';
import { Facts, Page } from '../../components/page.tsx';
import { Answer } from '../../components/states.tsx';
import { Account, HOLDER_WORDS } from './account.tsx';
import { Backup } from './backup.tsx';
import { Corpus } from './corpus.tsx';
import { Deadlines } from './deadlines.tsx';
import { Defaults } from './defaults.tsx';
import { RecoveryKey } from './recovery-key.tsx';
import { Retention } from './retention.tsx';
import { Section } from './section.tsx';
import { SiteLists } from './site-lists.tsx';
import { useSaveSettings } from './use-save-settings.ts';

export default function Settings(): ReactNode {
  const { settings, state } = useApp();
  const save = useSaveSettings();
  return (
    <Page
      title="Settings"
      lead="The command line uses these too. All workspaces share the account, the corpus, the lists about sites, requests at a time and the theme."
      narrow
    >
      <div className="card">
        <Section
          title="Account"
          about="The exposure service that answers look-ups. Addresses and cards need one."
        >
          <Answer query={state}>{({ access }) => <Account access={access} />}</Answer>
        </Section>
        <Answer query={settings}>
          {(saved) => (
            <>
              <Section title="Pwned Passwords" about="Free, with no account. It answers for passwords only.">
                <Toggle
                  label="Look passwords up in Pwned Passwords"
                  hint={PWNED_SENDS}
                  checked={saved.pwned}
                  onChange={(pwned) => void save({ pwned })}
                />
              </Section>
              <Section
                title="Lists about sites"
                about="Free, with no account. They show passwords that are older than a breach of their site."
              >
                <SiteLists />
              </Section>
              <Section
                title="Local corpus"
                about="A copy of Pwned Passwords, for checking passwords with no network."
              >
                <Corpus path={saved.corpusPath} />
              </Section>
              <Section title="Audits and reports" about="What new audits and reports start with.">
                <Defaults saved={saved} />
              </Section>
              <Section
                title="Deadlines"
                about="The days to fix each priority. Open tasks follow a change, but what is overdue stays so."
              >
                <Deadlines saved={saved.dueDays} />
              </Section>
              <Section
                title="Retention"
                about="Older audits are removed for good, after an audit or a re-check. Open tasks, each series’ latest whole audit and the activity log are kept."
              >
                <Retention days={saved.retentionDays} />
              </Section>
              <Section
                title="Recovery key"
                about="This workspace is encrypted. Its recovery key opens it if this computer’s key is lost."
              >
                <RecoveryKey />
              </Section>
              <Section title="Backup" about="This workspace and its data key, as one encrypted file.">
                <Backup />
              </Section>
              <Section title="Appearance">
                <Segments
                  label="Theme"
                  value={saved.theme}
                  options={[
                    ['system', 'System', Monitor],
                    ['light', 'Light', Sun],
                    ['dark', 'Dark', Moon],
                  ]}
                  onChange={(theme) => void save({ theme })}
                />
              </Section>
            </>
          )}
        </Answer>
        {state.data && (
          <Section
            title="This workspace"
            about="Give the fingerprint to whoever verifies your evidence packs."
          >
            {state.data.access.dataKey === 'memory' && <Banner tone="warning">{MEMORY_KEY_COST}</Banner>}
            <Facts
              facts={{
                'Signer’s fingerprint': state.data.signerFingerprint && (
                  <code>{state.data.signerFingerprint}</code>
                ),
                'Data key': HOLDER_WORDS[state.data.access.dataKey],
                'Data folder': <code>{state.data.dataFolder}</code>,
                Version: `${state.data.version}, on Electron ${state.data.electronVersion}`,
              }}
            />
          </Section>
        )}
      </div>
    </Page>
  );
}
