import {
  BadgeCheck,
  CircleHelp,
  FileText,
  Globe,
  History,
  LayoutDashboard,
  LoaderCircle,
  Plus,
  Radar,
  ScrollText,
  Settings,
  type LucideIcon,
} from 'lucide-react';
import { use, type ReactNode } from 'react';
import { PHASE_WORDS, type AuditSummary } from '../../shared/audits.ts';
import type { AccessStatus } from '../../shared/settings.ts';
import { KIND_ICONS } from '../components/audit-labels.tsx';
import { Logo } from '../components/logo.tsx';
import { JobsContext, useApp } from './context.ts';
import type { Route } from './routes.ts';
import { WorkspaceSwitcher } from './workspace-switcher.tsx';

const PLACES: { label: string; icon: LucideIcon; to: Route }[] = [
  { label: 'Overview', icon: LayoutDashboard, to: { screen: 'overview' } },
  { label: 'New audit', icon: Plus, to: { screen: 'new', kind: 'vault' } },
  { label: 'History', icon: History, to: { screen: 'history' } },
  { label: 'Exposures', icon: Radar, to: { screen: 'exposures' } },
  { label: 'Domains', icon: Globe, to: { screen: 'domains' } },
  { label: 'Report', icon: FileText, to: { screen: 'report' } },
  { label: 'Verify a pack', icon: BadgeCheck, to: { screen: 'verify' } },
  { label: 'Activity', icon: ScrollText, to: { screen: 'activity' } },
];

export function Sidebar({ route }: { route: Route }): ReactNode {
  const { settings, state } = useApp();
  const shownAudit = route.screen === 'audit' ? route.id : undefined;
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">
        <Logo size={24} />
        <span className="nav-text">Exposure Audit</span>
      </div>
      <WorkspaceSwitcher />
      {PLACES.map(({ label, icon, to }) => (
        <NavItem
          key={label}
          label={label}
          icon={icon}
          to={to.screen === 'report' ? { screen: 'report', id: shownAudit } : to}
          current={route.screen === to.screen}
        />
      ))}
      <RunningJobs route={route} />
      <SeriesList shownAudit={shownAudit} />
      <div className="nav-foot">
        <NavItem label="Help" icon={CircleHelp} to={{ screen: 'help' }} current={route.screen === 'help'} />
        <NavItem
          label="Settings"
          icon={Settings}
          to={{ screen: 'settings' }}
          current={route.screen === 'settings'}
        />
        {state.data && (
          <p className="nav-account nav-text truncate">
            {accountWords(state.data.access, settings.data?.pwned)}
          </p>
        )}
      </div>
    </nav>
  );
}

function accountWords({ credentials, baseUrl }: AccessStatus, pwned = false): string {
  if (credentials && baseUrl) return `Service: ${URL.parse(baseUrl)?.host ?? baseUrl}`;
  return pwned ? 'Using Pwned Passwords' : 'No account: local checks only';
}

const areDemos = (audits: AuditSummary[]): boolean => audits.every(({ demo }) => demo);

function SeriesList({ shownAudit }: { shownAudit: string | undefined }): ReactNode {
  // Audits come newest first, and a re-check of an older export is not its series' latest state.
  const audits = useApp().audits.data?.filter(({ running }) => !running) ?? [];
  const series = [...Map.groupBy(audits, ({ kind, series: name }) => `${name}\n${kind}`)].sort(
    ([first, own], [second, other]) =>
      Number(areDemos(own)) - Number(areDemos(other)) || first.localeCompare(second),
  );
  if (series.length === 0) return null;
  return (
    <section className="nav-group nav-series" aria-label="Series">
      <p className="nav-heading">Series</p>
      {series.map(([key, own]) => {
        const current = own.filter(({ isOlderExport }) => !isOlderExport);
        const latest = current.find(({ demo }) => !demo) ?? current[0];
        return (
          latest && (
            <NavItem
              key={key}
              label={latest.series}
              note={[latest.demo && 'Demo', latest.status === 'incomplete' && 'Incomplete']
                .filter(Boolean)
                .join(' · ')}
              icon={KIND_ICONS[latest.kind]}
              to={{ screen: 'audit', id: latest.id }}
              current={own.some(({ id }) => id === shownAudit)}
            />
          )
        );
      })}
    </section>
  );
}

function RunningJobs({ route }: { route: Route }): ReactNode {
  const running = use(JobsContext).filter((job) => job.state !== 'ended');
  if (running.length === 0) return null;
  return (
    <section className="nav-group nav-running" aria-label="Running audits">
      <p className="nav-heading nav-text">Running</p>
      {running.map(({ jobId, name, demo, progress: { phase, done, total } }) => (
        <NavItem
          key={jobId}
          label={name}
          note={[demo && 'Demo', PHASE_WORDS[phase], total && `${Math.floor((done / total) * 100)}%`]
            .filter(Boolean)
            .join(' · ')}
          icon={LoaderCircle}
          to={{ screen: 'job', jobId }}
          current={route.screen === 'job' && route.jobId === jobId}
        />
      ))}
    </section>
  );
}

interface NavItemProps {
  label: string;
  note?: string;
  icon: LucideIcon;
  to: Route;
  current: boolean;
}

function NavItem({ label, note, icon: Icon, to, current }: NavItemProps): ReactNode {
  const { navigate } = useApp();
  return (
    <button
      type="button"
      className="nav-item"
      title={label}
      aria-current={current && 'page'}
      onClick={() => navigate(to)}
    >
      <Icon />
      <span className="nav-text">
        <span className="truncate">{label}</span>
        {note && <small className="truncate">{note}</small>}
      </span>
    </button>
  );
}
