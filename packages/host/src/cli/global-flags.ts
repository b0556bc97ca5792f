import { BiteError } from '../api/errors.ts';
import type { Runtime } from '../api/host.ts';

export interface Invocation {
  /** What is left for the verb. */
  argv: string[];
  env: Runtime['env'];
  json: boolean;
}

/** Takes out the flags that may stand anywhere. They decide which plugins load, so they come before any verb is known. */
export function takeGlobalFlags(given: readonly string[], env: Runtime['env']): Invocation {
  const argv: string[] = [];
  const chosen: { BITE_SANDBOX?: string; BITE_LIBRARY?: string } = {};
  let json = false;
  const rest = [...given];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') argv.push(word, ...rest.splice(0));
    else if (word === '--json') json = true;
    else if (word === '--sandbox') chosen.BITE_SANDBOX = '1';
    else if (word === '--library' || word.startsWith('--library=')) {
      chosen.BITE_LIBRARY = word === '--library' ? rest.shift() : word.slice('--library='.length);
      if (!chosen.BITE_LIBRARY) throw new BiteError('cli_error', '--library needs a folder.');
    } else argv.push(word);
  }
  // Either flag beats both variables.
  const flagged = Object.keys(chosen).length > 0;
  return { argv, json, env: flagged ? { ...env, BITE_SANDBOX: undefined, BITE_LIBRARY: undefined, ...chosen } : env };
}
