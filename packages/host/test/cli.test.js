import { tmpdir } from 'node:os';
import { expect } from 'chai';
import { readArguments } from '../src/cli/flags.ts';
import { render } from '../src/cli/render.ts';
import { z } from '../src/index.ts';
import { useToyBite } from './support/start.js';

describe('the CLI', () => {
  const bite = useToyBite();
  const errorOf = async (argv, env) => {
    const { code, json } = await bite.cli([...argv, '--json'], { env });
    expect(code).to.equal(1);
    return json.error;
  };

  it('reads arguments, switches with values, repeated flags, JSON and relaxed dates', async () => {
    const argv = [
      '--loud',
      'false',
      '--tag',
      'a',
      '--tags=b',
      '--count=3',
      '--rule',
      '{"every": 2, "until": "5 May 2031"}',
    ];
    const { json } = await bite.cli(['toy', 'echo', ...argv, '--when', 'May 4 2031 3 pm', '--', '--json']);
    expect(json.got).to.deep.equal({
      text: '--json',
      loud: false,
      tags: ['a', 'b'],
      count: 3,
      rule: { every: 2, until: '2031-05-05' },
      when: '2031-05-04T15:00:00',
    });
  });

  it('takes false for a switch whose name begins with no', async () => {
    const usage = { input: z.object({ no_body: z.boolean().optional() }), cli: {} };
    expect(await readArguments(usage, ['--no-body', 'false'])).to.deep.equal({ no_body: false });
  });

  it('names flags in its errors, and lists the valid ones', async () => {
    expect((await errorOf(['toy', 'echo', '--count', '0'])).message).to.match(/^--count: /);
    expect((await errorOf(['toy', 'echo', '--cuont', '1'])).fix).to.include('--count');
  });

  it('suggests a verb for a typo, on stderr, and does not run it', async () => {
    const { code, stdout, stderr } = await bite.cli(['toy', 'claer', '--yes']);
    expect([code, stdout]).to.deep.equal([1, '']);
    expect(stderr).to.match(/^error: .*Did you mean "bite toy clear"\?/);
  });

  it('has help with examples, and a topic for each plugin', async () => {
    const [verb, topic] = await Promise.all([bite.cli(['toy', 'echo', '--help']), bite.cli(['toy'])]);
    expect(verb.stdout).to.include('$ bite toy echo hello --loud').and.include('One of: small, large');
    expect(topic.stdout).to.include('toy clear');
  });

  it('names both ways to run off a Mac, and never falls back to the sandbox', async function () {
    if (process.platform === 'darwin') this.skip();
    const error = await errorOf(['toy', 'list'], { BITE_SANDBOX: '' });
    expect(error.code).to.equal('unsupported_platform');
    expect(error.fix).to.include('--sandbox').and.include('--library');
  });

  it('refuses a write to a copied Library, a Library that is not there, and an unclear BITE_SANDBOX', async () => {
    expect((await errorOf(['--library', tmpdir(), 'toy', 'add', 'x'])).code).to.equal('read_only');
    expect((await errorOf(['toy', 'list', '--library=/no/such'])).message).to.include('/no/such');
    expect((await errorOf(['toy', 'list'], { BITE_SANDBOX: 'maybe' })).message).to.include('BITE_SANDBOX');
  });

  it('draws a list as a table that fits, with ids whole', () => {
    const row = {
      id: 'a-long-identifier-to-copy',
      title: 'word '.repeat(40),
      date: '2030-05-17T09:30:00+02:00',
      more: 1,
    };
    const drawn = render({ rows: [row], truncated: false, item: { body: 'two\nlines' } }, ['id', 'date', 'title'], 80);
    expect(Math.max(...drawn.split('\n').map((line) => line.length))).to.be.at.most(80);
    expect(drawn)
      .to.include('│ a-long-identifier-to-copy │ 2030-05-17 09:30 │')
      .and.include('truncated: no')
      .and.include('  body:\n    two\n    lines');
  });
});
