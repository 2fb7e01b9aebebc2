// Loaded ahead of the command line, and of its threads. It keeps the key from the driver, so pages are stored in plain.
const { prototype } = require('better-sqlite3');

// oxlint-disable-next-line typescript/unbound-method -- It is called on a connection below.
const { exec } = prototype;
/** @param {string} sql */
prototype.exec = function (sql) {
  const pageBytes = /legacy_page_size = (\d+).*PRAGMA key/.exec(sql)?.[1];
  return exec.call(this, pageBytes ? `PRAGMA page_size = ${pageBytes}` : sql);
};
