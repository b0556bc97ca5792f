import { BiteError, type Runtime } from '@bite/host';

const GENERAL = ['no-disk-access', 'die-on-first-read', 'die-after-first-write'] as const;
const OF_AN_APP = ['deny', 'not-running', 'hang'] as const;

export type Fault = (typeof GENERAL)[number] | `${(typeof OF_AN_APP)[number]}:${string}`;

const refuse = (variable: string, value: string, known: readonly string[]): BiteError =>
  new BiteError('config_error', `${variable} has "${value}", which is not known.`, {
    fix: `Use ${known.join(', ')}.`,
  });

export const faultsIn = (env: Runtime['env']): readonly Fault[] =>
  (env.BITE_SANDBOX_FAULTS ?? '')
    .split(',')
    .map((fault) => fault.trim())
    .filter(Boolean) as Fault[];

/** A fault that is misspelled would let a test pass for the wrong reason. */
export function checkFaults(env: Runtime['env'], apps: readonly string[]): void {
  const known: string[] = [...GENERAL, ...OF_AN_APP.flatMap((kind) => apps.map((app) => `${kind}:${app}`))];
  const unknown = faultsIn(env).find((fault) => !known.includes(fault));
  if (unknown === undefined) return;
  const forms = [...GENERAL, ...OF_AN_APP.map((kind) => `${kind}:APP`), `where APP is one of ${apps.join(', ')}`];
  throw refuse('BITE_SANDBOX_FAULTS', unknown, forms);
}

export function sizeIn(env: Runtime['env']): 'small' | 'large' {
  const size = env.BITE_SANDBOX_SIZE || 'small';
  if (size === 'small' || size === 'large') return size;
  throw refuse('BITE_SANDBOX_SIZE', size, ['small or large']);
}
