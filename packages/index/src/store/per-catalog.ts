import type { Catalog } from './catalog.ts';

/** State that this process keeps beside a catalog, and that must not outlive it. */
export function perCatalog<T>(create: (catalog: Catalog) => T): (catalog: Catalog) => T {
  const made = new WeakMap<Catalog, T>();
  return (catalog) => {
    const state = made.get(catalog) ?? create(catalog);
    made.set(catalog, state);
    return state;
  };
}
