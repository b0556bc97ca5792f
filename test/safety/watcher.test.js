import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import { startWatching } from './support/watching.js';

describe('the watcher', () => {
  it('sees a program that does use the network and a shell', () => {
    const { env, seen, stop } = startWatching();
    const script = `child_process.exec('true');
      const server = http.createServer((_, response) => response.end()).listen(0, '127.0.0.1', () =>
        fetch('http://127.0.0.1:' + server.address().port).then(() => process.exit()));`;
    execFileSync(process.execPath, ['-e', script], { env });
    expect(seen('program')).to.eql(['/bin/sh']);
    expect(seen('network')).to.include.members(['listen', 'connect']);
    stop();
  });
});
