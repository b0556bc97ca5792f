/**
 * Imports a module that is not part of bite. The build keeps this file out of the bundle, since code
 * that V8 restores from its cache cannot call `import()`.
 */
export const importFile = (url: string): Promise<unknown> => import(url);
