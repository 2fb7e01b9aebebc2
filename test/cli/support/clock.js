// Loaded ahead of the command line, to put its clock DAYS_AHEAD days ahead on any system.
const ahead = Number(process.env.DAYS_AHEAD) * 86_400_000;
const realNow = Date.now;
Date.now = () => realNow() + ahead;
globalThis.Date = new Proxy(Date, {
  construct: (real, args) => Reflect.construct(real, args.length > 0 ? args : [Date.now()]),
});
