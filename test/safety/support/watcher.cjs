// Preloaded into every Node process and thread, it logs each program that is started and each use of the network.
const childProcess = require('node:child_process');
const dgram = require('node:dgram');
const dns = require('node:dns');
const { appendFileSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const net = require('node:net');

const log = (entry) => appendFileSync(process.env.WATCHER_LOG, `${JSON.stringify(entry)}\n`);

function watch(owner, name, describe) {
  const original = owner[name];
  owner[name] = function watched(...args) {
    log(describe(...args));
    return original.apply(this, args);
  };
}

// Every asynchronous way to start a program ends here, with the shell as the file if one was asked for.
watch(childProcess.ChildProcess.prototype, 'spawn', ({ file }) => ({ program: file }));
watch(childProcess, 'execSync', () => ({ program: 'sh' }));
for (const name of ['spawnSync', 'execFileSync']) {
  watch(childProcess, name, (file, ...rest) => ({ program: rest.some((options) => options?.shell) ? 'sh' : file }));
}
for (const [owner, name] of [
  [net.Socket.prototype, 'connect'],
  [net.Server.prototype, 'listen'],
  [dgram.Socket.prototype, 'bind'],
  [dns, 'lookup'],
  [dns.promises, 'lookup'],
]) {
  watch(owner, name, () => ({ network: name }));
}
syncBuiltinESMExports();
log({ watching: process.argv.slice(1).join(' ') });
