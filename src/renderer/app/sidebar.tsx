import {
  CircleHelp,
  FileText,
  LayoutDashboard,
  LoaderCircle,
  Plus,
  Settings,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { PHASE_WORDS, type AuditSummary } from '../../shared/audits.ts';
import { counted, formatCount, joined } from '../../shared/format.ts';
import type { OpenCounts } from '../../shared/tasks.ts';
import { sum } from '../../shared/totals.ts';
import { KIND_ICONS } from '../components/audit-labels.tsx';
import { Logo } from '../components/logo.tsx';
import { useQuery } from '../data/use-query.ts';
import { currentOf } from '../screens/result/use-history.ts';
import { useApp } from './context.ts';
import { useJobs } from './jobs.ts';
import type { Route } from './routes.ts';
import { WorkspaceSwitcher } from './workspace-switcher.tsx';

export function Sidebar({ route }: { route: Route }): ReactNode {
  const shownAudit = route.screen === 'audit' ? route.id : undefined;
  const place = (label: string, icon: LucideIcon, to: Route, ...tabs: Route['screen'][]): ReactNode => (
    <NavItem label={label} icon={icon} to={to} current={[to.screen, ...tabs].includes(route.screen)} />
  );
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">
        <Logo size={24} />
        <span className="nav-text">Exposure Audit</span>
      </div>
      <WorkspaceSwitcher />
      {place('Overview', LayoutDashboard, { screen: 'overview' }, 'exposures', 'domains', 'person')}
      {place('New audit', Plus, { screen: 'new' })}
      {place('Reports', FileText, { screen: 'report', id: shownAudit }, 'verify', 'activity')}
      <RunningJobs route={route} />
      <SeriesList shownAudit={shownAudit} />
      <div className="nav-foot">
        {place('Settings', Settings, { screen: 'settings' })}
        {place('Help', CircleHelp, { screen: 'help' })}
      </div>
    </nav>
  );
}

const areDemos = (audits: AuditSummary[]): boolean => audits.every(({ demo }) => demo);

function SeriesList({ shownAudit }: { shownAudit: string | undefined }): ReactNode {
  const audits = useApp().audits.data?.filter(({ running }) => !running) ?? [];
  const series = [...Map.groupBy(audits, ({ kind, series: name }) => `${name}\n${kind}`)].sort(
    ([first, own], [second, other]) =>
      Number(areDemos(own)) - Number(areDemos(other)) || first.localeCompare(second),
  );
  const counts = useQuery('openTaskCounts', {}).data;
  if (series.length === 0) return null;
  return (
    <section className="nav-group nav-series" aria-label="Series">
      <p className="nav-heading">Series</p>
      {series.map(([key, own]) => {
        const latest = currentOf(own);
        return (
          latest && (
            <NavItem
              key={key}
              label={latest.series}
              note={joined(' · ', [latest.demo && 'Demo', latest.status === 'incomplete' && 'Incomplete'])}
              open={counts?.find(({ kind, name }) => kind === latest.kind && name === latest.series)?.open}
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
  const running = useJobs().filter((job) => job.state !== 'ended');
  if (running.length === 0) return null;
  return (
    <section className="nav-group nav-running" aria-label="Running audits">
      <p className="nav-heading nav-text">Running</p>
      {running.map(({ jobId, name, demo, progress: { phase, done, total } }) => (
        <NavItem
          key={jobId}
          label={name}
          note={joined(' · ', [
            demo && 'Demo',
            PHASE_WORDS[phase],
            total && `${Math.floor((done / total) * 100)}%`,
          ])}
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
  open?: OpenCounts;
  icon: LucideIcon;
  to: Route;
  current: boolean;
}

function NavItem({ label, note, open, icon: Icon, to, current }: NavItemProps): ReactNode {
  const { navigate } = useApp();
  const tasks = open ? sum(Object.values(open)) : 0;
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
      {tasks > 0 && (
        <span
          className={`nav-count tone-${open?.urgent ? 'danger' : 'neutral'}`}
          role="img"
          aria-label={counted(tasks, 'open task')}
          title={counted(tasks, 'open task')}
        >
          {formatCount(tasks)}
        </span>
      )}
    </button>
  );
}
