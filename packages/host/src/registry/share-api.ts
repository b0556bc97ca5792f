import module from 'node:module';

const API_SPECIFIER = 'bite/plugin';
let apiIsShared = false;

/** Lets a plugin in any folder import the running bite's API, and so its zod and its error class. */
export function shareApi(root: URL): void {
  if (apiIsShared) return;
  apiIsShared = true;
  const url = new URL('dist/plugin.js', root).href;
  if (module.registerHooks) {
    module.registerHooks({
      resolve: (specifier, context, next) => next(specifier === API_SPECIFIER ? url : specifier, context),
    });
    return;
  }
  const hook = `export const resolve = (specifier, context, next) =>
    next(specifier === ${JSON.stringify(API_SPECIFIER)} ? ${JSON.stringify(url)} : specifier, context);`;
  module.register(`data:text/javascript,${encodeURIComponent(hook)}`);
}
