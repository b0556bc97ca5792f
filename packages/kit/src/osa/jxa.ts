// Types for JavaScript for Automation. A script describes each class that it uses as an interface:
//
//   interface Message {
//     subject(): string;
//     get readStatus(): () => boolean;
//     set readStatus(value: boolean);
//     toRecipients: Elements<Recipient>;
//   }

declare global {
  function Application<App>(nameOrBundleId: string): App & { running(): boolean };
  function Path(posixPath: string): FilePath;
  function delay(seconds: number): void;
}

export interface FilePath {
  readonly isFilePath?: never;
  toString(): string;
}

/** Each property of every element, in one Apple Event. Columns that are read apart can differ in length. */
export type Columns<Item, Outer extends boolean = true> = {
  readonly [Key in keyof Item]: Item[Key] extends { byId(id: never): infer Inner }
    ? Columns<Inner, false>
    : Item[Key] extends () => infer Value
      ? () => Outer extends true ? Value[] : Value[][]
      : never;
};

type Comparison<Value> = {
  [Operator in '_equals' | '_greaterThan' | '_greaterThanEquals' | '_lessThan' | '_lessThanEquals']?: Value;
} & { [Operator in '_contains' | '_beginsWith' | '_endsWith']?: string };

/** Enumerations cannot be compared, and text is compared whatever its case. */
export type Filter<Item> =
  | { [Key in keyof Item]?: Item[Key] extends () => infer Value ? Value | Comparison<Value> : never }
  | { _and: Filter<Item>[] }
  | { _or: Filter<Item>[] }
  | { _not: [Filter<Item>] };

/** Not an array until it is called. What it addresses is looked up again on each use. */
export type Elements<Item> = Columns<Item> & {
  (): Item[];
  readonly length: number;
  readonly [index: number]: Item;
  /** Like `byName`, it fails only when the result is used, with -1728. */
  byId(id: string | number): Item;
  byName(name: string): Item;
  whose(filter: Filter<Item>): Elements<Item>;
  /** Creates a constructed object, which the same variable then addresses. */
  push(item: Item): void;
};
