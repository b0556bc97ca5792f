import { compileFilter } from './filter.ts';
import {
  type AnyItem,
  appleEventError,
  type Elements,
  type Property,
  type ScriptableApp,
  type ScriptClass,
} from './model.ts';

/** What a specifier addresses. Nothing is looked up before `resolve`, and everything is each time. */
export interface Reference {
  /** Undefined for a plain value. */
  className: string | undefined;
  /** How many levels of lists `resolve` gives: 0 for one object, 2 for `chats.participants`. */
  depth: number;
  resolve(): unknown;
  property?: { owner: Reference; definition: Property<AnyItem> };
  /** It is a collection. A filtered one has no `source`. */
  collection?: { source?: { owner: Reference; definition: Elements<AnyItem> } };
}

export const noSuchObject = (): Error => appleEventError(-1728, "Can't get object.");

export const declared = <T>(terms: Readonly<Record<string, T>> | undefined, name: string): T | undefined =>
  terms && Object.hasOwn(terms, name) ? terms[name] : undefined;

export function propertyOf(scriptClass: ScriptClass<AnyItem> | undefined, name: string): Property<AnyItem> | undefined {
  const property = declared(scriptClass?.properties, name);
  return typeof property === 'function' ? { get: property } : property;
}

const mapDeep = (value: unknown, depth: number, change: (item: unknown) => unknown): unknown =>
  depth === 0 ? change(value) : (value as unknown[]).map((item) => mapDeep(item, depth - 1, change));

/** Builds the references of one app. */
export class References {
  readonly application: Reference = { className: 'application', depth: 0, resolve: () => undefined };
  readonly #app: ScriptableApp;

  constructor(app: ScriptableApp) {
    this.#app = app;
  }

  classOf({ className }: Pick<Reference, 'className'>): ScriptClass<AnyItem> | undefined {
    return className === undefined ? undefined : declared(this.#app.classes, className);
  }

  /** An item that the app has handed to the script. */
  kept(className: string, item: unknown): Reference {
    const scriptClass = this.classOf({ className });
    return this.#one(className, () => (scriptClass?.current ? scriptClass.current(item) : item));
  }

  /** A property or elements of `owner`, if its class declares them. */
  member(owner: Reference, name: string): Reference | undefined {
    const ofProperty = declared(owner.property?.definition.elements, name);
    if (owner.property && ofProperty) return this.#elements(owner.property.owner, ofProperty);
    const scriptClass = this.classOf(owner);
    const elements = declared(scriptClass?.elements, name);
    if (elements) return this.#elements(owner, elements);
    const definition = propertyOf(scriptClass, name);
    if (!definition) return undefined;
    const read = (item: unknown): unknown => {
      if (!definition.get) throw appleEventError(-10000, `${name} cannot be read.`);
      return definition.get(item);
    };
    return {
      className: definition.class,
      depth: owner.depth,
      resolve: () => this.each(owner, read),
      property: { owner, definition },
    };
  }

  /** Applies `read` to each item that `owner` addresses. Where a property holds no object, there is none to read. */
  each(owner: Reference, read: (item: unknown) => unknown): unknown {
    return mapDeep(owner.resolve(), owner.depth, (item) => {
      if (item != null || !owner.property) return read(item);
      if (owner.depth === 0) throw noSuchObject();
      return null;
    });
  }

  at(collection: Reference, index: number): Reference {
    return this.#one(collection.className, () => {
      const item = (collection.resolve() as unknown[]).at(index);
      if (item === undefined) throw appleEventError(-1719, 'Invalid index.');
      return item;
    });
  }

  by(collection: Reference, key: 'id' | 'name', wanted: string | number): Reference {
    const source = collection.collection?.source;
    return this.#one(collection.className, () => {
      if (key === 'id' && source?.definition.byId) {
        return this.each(source.owner, (owner) => source.definition.byId?.(owner, wanted));
      }
      if (key === 'name' && source?.definition.byName) {
        return this.each(source.owner, (owner) => source.definition.byName?.(owner, String(wanted)));
      }
      return (this.whose(collection, { [key]: wanted }).resolve() as unknown[])[0];
    });
  }

  whose(collection: Reference, filter: unknown): Reference {
    const scriptClass = this.classOf(collection);
    return {
      className: collection.className,
      depth: 1,
      resolve: () =>
        (collection.resolve() as unknown[]).filter(compileFilter(filter, (name) => propertyOf(scriptClass, name))),
      collection: {},
    };
  }

  #elements(owner: Reference, definition: Elements<AnyItem>): Reference {
    return {
      className: definition.class,
      depth: owner.depth + 1,
      resolve: () => this.each(owner, (item) => definition.all(item)),
      collection: { source: { owner, definition } },
    };
  }

  #one(className: string | undefined, find: () => unknown): Reference {
    const resolve = (): unknown => {
      const item = find();
      if (item == null) throw noSuchObject();
      return item;
    };
    return { className, depth: 0, resolve };
  }
}
