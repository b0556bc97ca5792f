// How to describe a scriptable app. Every name is spelled as a script spells it: `dateReceived`,
// `outgoingMessage`. A script that uses anything undeclared fails, even if it catches the error.

/** What a property or a command gives. `undefined` reads as `missing value`, and dates lose their milliseconds. */
export type Value = string | number | boolean | Date | { path: string } | null | undefined | readonly Value[];

/** Something that a script passed. Each reader throws -1700 for another type, and -1701 if it was left out. */
export interface Argument {
  /** A class's name, or `text`, `number`, `boolean`, `date`, `file`, `list` or `absent`. */
  readonly type: string;
  text(): string;
  number(): number;
  boolean(): boolean;
  date(): Date;
  /** The POSIX path of a `Path`. */
  file(): string;
  /** The one item that a specifier addresses, looked up now. */
  object<Item>(className: string): Item;
}

/** The named parameters of a command, or the properties of a new object. */
export type Arguments = (name: string) => Argument;

export interface Property<Item> {
  /** Gives a `Value` or, with `class`, an item of that class or a list of them. Without it, write-only. */
  get?(item: Item): unknown;
  set?(item: Item, value: Argument): void;
  class?: string;
  /** It reads as text, and `whose` refuses it with -1700. */
  enumeration?: boolean;
  /** Elements of the property, as in `message.content.attachments`. They get the property's owner. */
  elements?: Readonly<Record<string, Elements<Item>>>;
}

export interface Elements<Owner> {
  class: string;
  all(owner: Owner): readonly unknown[];
  /** By default `all` is searched by the `id` or the `name` property. */
  byId?(owner: Owner, id: string | number): unknown;
  byName?(owner: Owner, name: string): unknown;
  /** Makes an item and returns it. It allows the class's constructor with `push`, and `make`. */
  add?(owner: Owner, properties: Arguments): unknown;
}

export interface ScriptClass<Item> {
  /** A function is short for a read-only property. */
  properties?: Readonly<Record<string, Property<Item> | ((item: Item) => Value)>>;
  /** By their plural. */
  elements?: Readonly<Record<string, Elements<Item>>>;
  /** Looks again at an item that a script has kept. Undefined, for one that is gone, gives -1728. */
  current?(item: Item): Item | undefined;
}

/** Both `app.send(message)` and `message.send()` reach it. */
export interface Command {
  parameters?: readonly string[];
  /** The class of what it returns, if that is an item. */
  class?: string;
  run(direct: Argument, parameters: Arguments): unknown;
}

// oxlint-disable-next-line typescript/no-explicit-any -- Each class has an item type of its own.
export type AnyItem = any;

export interface ScriptableApp {
  /** `application` is the root, and its item is `undefined`. Write each as a `ScriptClass<YourItem>`. */
  classes: { application: ScriptClass<undefined> } & Readonly<Record<string, ScriptClass<AnyItem>>>;
  commands?: Readonly<Record<string, Command>>;
  /** Runs before each Apple Event: the place to change data between two columns. */
  beforeEvent?(): void;
  /** `delay` takes no real time. This is the place to let late saves and moves appear. */
  onDelay?(seconds: number): void;
  /** Runs when a handler has ended, however it ended. */
  afterScript?(): void;
}

/** Throw this to fail as an app does. Any other error is a fault of the simulation. */
export const appleEventError = (number: number, message: string): Error =>
  Object.assign(new Error(message), { number });
