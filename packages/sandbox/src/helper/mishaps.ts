import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BiteError, type Effect } from '@bite/host';
import { howToGrant, paneOf } from '@bite/kit/privacy';
import { appleEventError } from '../app.ts';
import { type Fault, faultsIn } from '../faults.ts';
import { macDir } from '../layout.ts';
import type { Briefing } from './briefing.ts';

const denial = (app: string): BiteError =>
  new BiteError('permission_denied', `macOS does not let bite-helper use ${app}.`, {
    fix: howToGrant('bite-helper', paneOf(app)),
  });

/** Makes the faults of `BITE_SANDBOX_FAULTS` happen in a fake helper. */
export class Mishaps {
  readonly #faults = faultsIn(process.env);
  readonly #briefing: Briefing;

  constructor(briefing: Briefing) {
    this.#briefing = briefing;
  }

  has(fault: Fault): boolean {
    return this.#faults.includes(fault);
  }

  async around<T>(call: { app: string; effect: Effect; scripted: boolean }, work: () => Promise<T>): Promise<T> {
    const { app, effect, scripted } = call;
    if (this.has(`hang:${app}`)) await new Promise(() => {});
    if (scripted && this.has(`not-running:${app}`)) throw appleEventError(-600, "Application isn't running.");
    if (this.has(`deny:${app}`)) throw scripted ? appleEventError(-1743, 'Not authorized.') : denial(app);
    if (effect === 'read') this.#dieOnce('die-on-first-read');
    const result = await work();
    if (effect !== 'read') this.#dieOnce('die-after-first-write');
    return result;
  }

  #dieOnce(fault: Fault): void {
    if (!this.has(fault)) return;
    const fired = join(macDir(this.#briefing.stateDir), 'fired');
    mkdirSync(fired, { recursive: true });
    try {
      writeFileSync(join(fired, `${this.#briefing.host}-${fault}`), '', { flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return;
      throw error;
    }
    process.kill(process.pid, 'SIGKILL');
  }
}
