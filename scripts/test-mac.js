// Runs the contract suite against this Mac's real apps, and prints a report that can go into a bug report.
// An error's text can quote personal data, so a failure is given only by its code and its line in the suite.
import { execFileSync } from 'node:child_process';
import { release } from 'node:os';
import { join } from 'node:path';
import Mocha from 'mocha';

process.chdir(join(import.meta.dirname, '..'));
const verbose = process.argv.includes('--verbose');

if (process.platform === 'darwin') {
  // The installed helper is the one that macOS has given its permissions to.
  const installed = execFileSync(process.execPath, ['bin/bite.js', 'install-helper', '--json'], { encoding: 'utf8' });
  process.env.BITE_HELPER_BIN ??= JSON.parse(installed).helpers[0].path;
  process.env.BITE_TEST_REAL_APPS = '1';
} else if (!process.env.BITE_HELPER_BIN) {
  console.error('test:mac needs a Mac. Elsewhere, npm test runs the same suite on the sandbox.');
  process.exit(1);
}

function report(runner) {
  const nameOf = (test) => test.titlePath().slice(1).join(' > ');
  console.log(`${process.platform} ${release()} ${process.arch}, Node ${process.version}`);
  runner.on('pass', (test) => console.log(`ok    ${nameOf(test)}`));
  runner.on('pending', (test) => console.log(`skip  ${nameOf(test)}`));
  runner.on('fail', (test, thrown) => {
    const error = thrown.cause instanceof Error ? thrown.cause : thrown;
    const [, line = 'a call'] = /^ +at .*test\/contract\/([\w.-]+:\d+)/m.exec(error.stack ?? '') ?? [];
    console.log(`FAIL  ${nameOf(test)}: ${error.code ?? error.name} at ${line}`);
    if (verbose) console.error(error);
  });
  runner.on('end', () => {
    const { passes, failures, pending } = runner.stats;
    console.log(`${passes} passed, ${failures} failed, ${pending} skipped`);
    if (failures > 0 && !verbose) console.error('To see the errors, which can hold personal data, add: -- --verbose');
  });
}

const mocha = new Mocha({ reporter: report, timeout: 180_000 });
mocha.addFile('test/contract/contract.test.js');
await mocha.loadFilesAsync();
mocha.run((failures) => {
  process.exitCode = failures > 0 ? 1 : 0;
});
