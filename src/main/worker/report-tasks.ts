import type { DataKey, Engine, SaveTarget } from '../../core/engine-api.ts';
import type { Output } from '../../core/report/index.ts';
import type { ChangeList } from '../../shared/queries.ts';
import type {
  ControlResult,
  HandoutOptions,
  PackCheck,
  PeriodOptions,
  ReportFormat,
  ReportOptions,
} from '../../shared/reports.ts';

export interface ReportTasks {
  controls(options: ReportOptions): Promise<ControlResult[]>;
  reportHtml(options: ReportOptions): Promise<string>;
  reportFileName(id: string, format: Output): Promise<string>;
  writeReport(options: ReportOptions, format: ReportFormat, target: SaveTarget, key: DataKey): Promise<void>;
  writePeriodPack(options: PeriodOptions, target: SaveTarget, key: DataKey): Promise<void>;
  writePeriodReport(options: PeriodOptions, target: SaveTarget): Promise<void>;
  writeHandouts(options: HandoutOptions, target: SaveTarget): Promise<unknown>;
  writePersonHandouts(person: string, target: SaveTarget): Promise<unknown>;
  /** The short one, for support. */
  writeActionList(id: string, target: SaveTarget, options: Pick<ReportOptions, 'onlyNew'>): Promise<unknown>;
  writeChanges(list: ChangeList, target: SaveTarget): Promise<unknown>;
  writeActivityLog(target: SaveTarget): Promise<void>;
  verifyPack(path: string, pin?: string, earlier?: string): Promise<PackCheck>;
}

const reports = (): Promise<typeof import('../../core/report/index.ts')> =>
  import('../../core/report/index.ts');

export function reportTasks(engine: () => Engine): ReportTasks {
  return {
    controls: async (options) => (await reports()).assessControls(engine(), options),
    reportHtml: async (options) => (await reports()).reportHtml(engine(), options),
    reportFileName: async (id, format) =>
      (await reports()).reportFileName(engine().queries.audit({ id }), format),
    writeReport: async (...args) => (await reports()).writeReport(engine(), ...args),
    writePeriodPack: async (...args) => (await reports()).writePeriodPack(engine(), ...args),
    writePeriodReport: async (...args) => (await reports()).writePeriodReport(engine(), ...args),
    writeHandouts: async (...args) => (await reports()).writeHandouts(engine(), ...args),
    writePersonHandouts: async (...args) => (await reports()).writePersonHandouts(engine(), ...args),
    writeActionList: async (id, target, options) =>
      (await reports()).writeActionList(engine(), id, target, { ...options, forSupport: true }),
    writeChanges: async (...args) => (await reports()).writeChanges(engine(), ...args),
    writeActivityLog: async (target) => (await reports()).writeActivityLog(engine(), target),
    verifyPack: async (...args) => (await reports()).verifyPack(...args),
  };
}
