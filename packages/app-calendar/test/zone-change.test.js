import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';

describe('a server that is running when the system changes zone', () => {
  it('gives times in the new zone, and keeps all-day events on their days', function () {
    // Only bubblewrap can give a process a system zone of its own.
    const isolated = ['--dev-bind', '/', '/'];
    if (spawnSync('bwrap', [...isolated, 'true']).status !== 0 || !existsSync('/usr/share/zoneinfo/Asia')) this.skip();
    const etc = mkdtempSync(join(tmpdir(), 'bite-etc-'));
    try {
      const program = [process.execPath, '--import=tsx', join(import.meta.dirname, 'support/travel.js'), etc];
      const output = execFileSync('bwrap', [...isolated, '--bind', etc, '/etc', '--unsetenv', 'TZ', ...program], {
        stdio: 'pipe',
      });
      expect(JSON.parse(output.toString())).to.eql(['Asia/Tokyo', '2041-07-02', '2041-07-03T10:00:00+09:00']);
    } finally {
      rmSync(etc, { recursive: true });
    }
  });
});
