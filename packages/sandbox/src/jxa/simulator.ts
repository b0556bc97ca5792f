import type { Script } from 'node:vm';
import type { Arguments, Command, ScriptableApp } from './model.ts';
import { Realm } from './realm.ts';
import { declared, noSuchObject, propertyOf, type Reference, References } from './references.ts';

type Fields = Readonly<Record<string, unknown>>;

const camelCase = (term: string): string => term.replace(/ (.)/g, (_, letter: string) => letter.toUpperCase());

/** Runs one compiled script against a simulated app. Its globals last between calls, as under OSA. */
export class Simulator {
  /** How many Apple Events the last call sent. */
  events = 0;
  readonly #app: ScriptableApp;
  readonly #realm = new Realm();
  readonly #references: References;
  /** Objects that a constructor made and that nothing has pushed yet. */
  readonly #unmade = new WeakMap<Reference, Fields>();
  #fault: Error | undefined;

  constructor(app: ScriptableApp, names: readonly string[], script: Script) {
    this.#app = app;
    this.#references = new References(app);
    this.#realm.load(script, {
      Application: (name: string) => {
        if (!names.includes(name)) throw this.#realm.error(-2700, "Application can't be found.");
        return this.#specifier(this.#references.application);
      },
      delay: (seconds: number) => app.onDelay?.(seconds),
    });
  }

  /** Throws where the script used a form that is not known to work, whether or not it caught that. */
  call(handlerName: string, args: readonly string[]): unknown {
    this.events = 0;
    this.#fault = undefined;
    try {
      const handler = this.#realm.handler(handlerName);
      if (typeof handler !== 'function') throw new Error(`The script has no top-level function "${handlerName}".`);
      const result: unknown = handler(...args);
      if (this.#fault) throw this.#fault;
      return result;
    } finally {
      this.#app.afterScript?.();
    }
  }

  #refuse(form: string): never {
    this.#fault ??= new Error(`The simulated app does not allow ${form}.`);
    throw this.#fault;
  }

  #send<T>(event: () => T): T {
    this.events++;
    try {
      this.#app.beforeEvent?.();
      return event();
    } catch (thrown) {
      const error = thrown as Error & { number?: number };
      if (error.number !== undefined) throw this.#realm.error(error.number, error.message);
      this.#fault ??= error;
      throw error;
    }
  }

  #result(value: unknown, className: string | undefined): unknown {
    if (className === undefined) return this.#realm.toScript(value);
    return this.#realm.toScript(value, (item) => this.#specifier(this.#references.kept(className, item)));
  }

  #specifier(reference: Reference): object {
    const specifier = new Proxy(() => {}, {
      apply: () => this.#send(() => this.#result(reference.resolve(), reference.className)),
      get: (_, name) => this.#get(reference, name, specifier),
      set: (_, name, value) => this.#set(reference, String(name), value),
    });
    this.#realm.references.set(specifier, reference);
    return specifier;
  }

  #get(reference: Reference, name: string | symbol, specifier: object): unknown {
    if (name === Symbol.toPrimitive) throw this.#realm.error(-1700, "Can't convert types.");
    if (typeof name === 'symbol') return this.#refuse(`${name.description} on a specifier: call it first`);
    const isRoot = reference === this.#references.application;
    const special = isRoot ? this.#ofApplication(name) : this.#ofCollection(reference, name);
    if (special !== undefined) return special;
    const member = this.#references.member(reference, name);
    if (member) return this.#specifier(member);
    const command = declared(this.#app.commands, name);
    if (!command) return this.#refuse(`"${name}" on ${reference.className ?? 'a value'}`);
    if (!isRoot) return (parameters?: Fields) => this.#command(name, command, specifier, parameters);
    return (direct?: unknown, parameters?: Fields) => this.#command(name, command, direct, parameters);
  }

  #set(reference: Reference, name: string, value: unknown): true {
    const property = propertyOf(this.#references.classOf(reference), name);
    if (!property?.set) return this.#refuse(`setting "${name}" of ${reference.className ?? 'a value'}`);
    if (reference.depth > 0) return this.#refuse(`setting "${name}" of several objects at once`);
    this.#send(() => this.#references.each(reference, (item) => property.set?.(item, this.#realm.fromScript(value))));
    return true;
  }

  #ofApplication(name: string): unknown {
    if (name === 'running') return () => true;
    if (name === 'make') return (request: Fields) => this.#make(request);
    const className = name.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
    if (className === name || !this.#references.classOf({ className })) return undefined;
    return (properties: Fields = {}) => {
      const reference: Reference = {
        className,
        depth: 0,
        resolve: () => {
          throw noSuchObject();
        },
      };
      this.#unmade.set(reference, properties);
      return this.#specifier(reference);
    };
  }

  #ofCollection(reference: Reference, name: string): unknown {
    if (!reference.collection || reference.depth > 1) return undefined;
    const references = this.#references;
    if (/^\d+$/.test(name)) return this.#specifier(references.at(reference, Number(name)));
    switch (name) {
      case 'length':
        return this.#send(() => (reference.resolve() as unknown[]).length);
      case 'byId':
        return (id: string | number) => this.#specifier(references.by(reference, 'id', id));
      case 'byName':
        return (wanted: string) => this.#specifier(references.by(reference, 'name', wanted));
      case 'whose':
        return (filter: unknown) => this.#specifier(references.whose(reference, filter));
      case 'push':
        return (object: object) => this.#push(reference, object);
      default:
        return undefined;
    }
  }

  #push(collection: Reference, object: object): void {
    const reference = this.#realm.references.get(object);
    const properties = reference && this.#unmade.get(reference);
    if (!properties || !reference.className) return this.#refuse('pushing anything but a newly constructed object');
    const item = this.#add(collection, reference.className, properties);
    this.#unmade.delete(reference);
    Object.assign(reference, this.#references.kept(reference.className, item));
  }

  #make({ new: term, at, withProperties = {}, ...others }: Fields): unknown {
    const className = camelCase(String(term));
    const owner = this.#realm.references.get(at as object) ?? this.#references.application;
    const elements = Object.entries(this.#references.classOf(owner)?.elements ?? {});
    const [plural] = elements.find(([, definition]) => definition.class === className) ?? [];
    const collection = plural && this.#references.member(owner, plural);
    if (!collection || Object.keys(others).length > 0) return this.#refuse(`this way to make a ${className}`);
    return this.#result(this.#add(collection, className, withProperties as Fields), className);
  }

  #add(collection: Reference, className: string, properties: Fields): unknown {
    const source = collection.collection?.source;
    if (!source?.definition.add || collection.depth > 1 || collection.className !== className) {
      return this.#refuse(`adding a ${className} there`);
    }
    const known = Object.keys(this.#references.classOf(collection)?.properties ?? {});
    const given = this.#arguments(properties, known, `a new ${className}`);
    return this.#send(() => this.#references.each(source.owner, (owner) => source.definition.add?.(owner, given)));
  }

  #command(name: string, command: Command, direct: unknown, parameters: Fields = {}): unknown {
    const given = this.#arguments(parameters, command.parameters ?? [], name);
    return this.#send(() => this.#result(command.run(this.#realm.fromScript(direct), given), command.class));
  }

  #arguments(fields: Fields, known: readonly string[], of: string): Arguments {
    const unknown = Object.keys(fields).find((name) => !known.includes(name));
    if (unknown !== undefined) this.#refuse(`"${unknown}" for ${of}`);
    return (name) => this.#realm.fromScript(fields[name]);
  }
}
