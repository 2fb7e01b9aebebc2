import type { Settings } from '../../shared/settings.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';

export function settingsHandlers({
  processes,
  window,
}: Context): Pick<Handlers, 'settings' | 'saveSettings'> {
  function applied(settings: Settings): Settings {
    window.setTheme(settings.theme);
    return settings;
  }

  return {
    settings: () => processes.query('settings', {}).then(applied),
    saveSettings: (changes) => processes.query('saveSettings', changes).then(applied),
  };
}
