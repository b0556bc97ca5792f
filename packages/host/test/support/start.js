import { fileURLToPath } from 'node:url';
import { startBite } from 'bite/testing';

export { shelfOf } from './toy.js';

export const TOY = fileURLToPath(new URL('./toy.js', import.meta.url));

/** Gives a suite one bite with the toy plugin, which each test finds with its default config. */
export function useToyBite(options = {}) {
  const holder = {};
  before(async () => Object.assign(holder, await startBite({ pluginPaths: { toy: TOY }, ...options })));
  afterEach(() => holder.configure(''));
  after(() => holder.close());
  return holder;
}

/** The error with which a promise is rejected. */
export const rejection = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`It did not fail, and gave ${JSON.stringify(value)}`)),
    (error) => error,
  );
