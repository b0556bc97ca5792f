// The fake helper: it speaks the bridge protocol for the made-up Mac, until its stdin closes.
import { createInterface } from 'node:readline';
import { BiteError } from '@bite/host';
import { type Failure, PROTOCOL_VERSION, parseJson, request } from '@bite/host/bridge/protocol';
import { BRIEFING, type Briefing } from './helper/briefing.ts';
import { servedMethods, VERSION } from './helper/methods.ts';

const write = (message: object): boolean => process.stdout.write(`${JSON.stringify(message)}\n`);
const notify = (method: string, params: object = {}): boolean => write({ method, params });

const methods = servedMethods(JSON.parse(process.env[BRIEFING] ?? '') as Briefing, notify);

function toFailure(thrown: unknown): Failure {
  const { number } = thrown as { number?: number };
  return { ...BiteError.from(thrown).toJSON(), ...(number !== undefined && { code: 'script_error', number }) };
}

async function answer(line: string): Promise<object> {
  const { id, method, params } = request.safeParse(parseJson(line)).data ?? {};
  if (method === undefined) return { id, error: { code: 'protocol_error', message: 'That line is not a request.' } };
  const served = methods.get(method);
  if (!served) return { id, error: { code: 'unknown_method', message: `There is no method "${method}".` } };
  try {
    return { id, result: (await served.run(params)) ?? {} };
  } catch (thrown) {
    return { id, error: toFailure(thrown) };
  }
}

notify('hello', {
  protocol: PROTOCOL_VERSION,
  version: VERSION,
  methods: Object.fromEntries([...methods].map(([name, { effect }]) => [name, effect])),
});
createInterface({ input: process.stdin }).on('line', (line) => void answer(line).then(write));
