/**
 * Puts the clock ahead on any system, and gives the function that puts it back.
 * @param {number} days
 */
export function putClockAhead(days) {
  const real = Date;
  const now = () => real.now() + days * 86_400_000;
  globalThis.Date = new Proxy(real, {
    get: (_, name) => (name === 'now' ? now : Reflect.get(real, name)),
    construct: (_, args) => Reflect.construct(real, args.length > 0 ? args : [now()]),
  });
  return () => void (globalThis.Date = real);
}

// Set when this is loaded ahead of the command line, in a process of its own.
if (process.env.DAYS_AHEAD) putClockAhead(Number(process.env.DAYS_AHEAD));
