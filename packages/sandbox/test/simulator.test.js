import { Script } from 'node:vm';
import { expect } from 'chai';
import { appleEventError } from '../src/app.ts';
import { termsMissingFrom } from '../src/jxa/dictionary.ts';
import { Simulator } from '../src/jxa/simulator.ts';

function library() {
  const books = [
    { id: 1, name: 'Émile', kind: 'novel', added: new Date('2030-01-02T03:04:05.678Z'), tags: [] },
    { id: 2, name: 'Atlas', kind: 'map', tags: [] },
  ];
  const shelves = [
    { name: 'Hall', books },
    { name: 'Attic', books: [] },
  ];
  const shelfOf = (book) => shelves.find((shelf) => shelf.books.includes(book));
  const append = (list, item) => list[list.push(item) - 1];
  return {
    shelves,
    classes: {
      application: { elements: { shelves: { class: 'shelf', all: () => shelves } } },
      shelf: {
        properties: { name: (shelf) => shelf.name, parent: { class: 'shelf', get: () => undefined } },
        elements: {
          books: {
            class: 'book',
            all: (shelf) => shelf.books,
            add: (shelf, given) => append(shelf.books, { id: 9, name: given('name').text(), tags: [] }),
          },
        },
      },
      book: {
        current: (book) => (shelfOf(book) ? book : undefined),
        properties: {
          id: (book) => book.id,
          added: (book) => book.added,
          name: { get: (book) => book.name, set: (book, value) => Object.assign(book, { name: value.text() }) },
          kind: { get: (book) => book.kind, enumeration: true },
          shelf: { get: shelfOf, class: 'shelf' },
          secret: { set() {} },
          broken: () => {
            throw new TypeError('a bug in the simulation');
          },
          cover: {
            get: () => 'paper',
            elements: {
              tags: {
                class: 'tag',
                all: (book) => book.tags,
                add: (book, given) => append(book.tags, given('file').file()),
              },
            },
          },
        },
      },
      tag: { properties: { file: (path) => ({ path }) } },
    },
    commands: {
      move: {
        parameters: ['to'],
        run(direct, given) {
          const [book, to] = [direct.object('book'), given('to').object('shelf')];
          if (shelfOf(book) === to) throw appleEventError(-10000, 'It is there already.');
          shelfOf(book).books.splice(shelfOf(book).books.indexOf(book), 1);
          to.books.push({ ...book, id: book.id + 100 });
        },
      },
    },
  };
}

function simulate(body, app = library()) {
  const source = `
    const L = Application('Library'), hall = L.shelves.byName('hall'), attic = L.shelves[1];
    const failure = (work) => { try { work(); } catch (error) { return error instanceof Error && error.errorNumber; } };
    function main() { return JSON.stringify((() => { ${body} })()); }`;
  const simulator = new Simulator(app, ['Library'], new Script(source));
  return { value: JSON.parse(simulator.call('main', []) ?? 'null'), events: simulator.events };
}
const valueOf = (body, app) => simulate(body, app).value;

describe('the simulated scriptable app', () => {
  it('sends no event for a specifier, and one for each read or write', () => {
    expect(simulate('return Boolean(hall.books[7].name);')).to.eql({ value: true, events: 0 });
    expect(simulate('hall.books[0].name = "X"; return hall.books[0].name();')).to.eql({ value: 'X', events: 2 });
  });

  it('reads a column, nested too, in one event', () => {
    expect(simulate('return hall.books.name();')).to.eql({ value: ['Émile', 'Atlas'], events: 1 });
    expect(simulate('return L.shelves.books.id();')).to.eql({ value: [[1, 2], []], events: 1 });
    expect(valueOf('return [hall.books.shelf.name(), L.shelves.parent.name()];')).to.eql([
      ['Hall', 'Hall'],
      [null, null],
    ]);
  });

  it('lets data change between two columns', () => {
    const app = library();
    app.beforeEvent = () => app.shelves[0].books.unshift({ id: 0, name: 'New' });
    expect(valueOf('return [hall.books.id().length, hall.books.name().length];', app)).to.eql([3, 4]);
  });

  it('fails on a missing object only when it is used', () => {
    const body = `const book = hall.books.byId(5);
      return [book.name, hall.books[5], hall.parent.name, L.Book({}).name, () => String(hall.name)].map(failure);`;
    expect(valueOf(body)).to.eql([-1728, -1719, -1728, -1728, -1700]);
  });

  it("gives values of the script's own realm, with dates in whole seconds and null for a missing value", () => {
    const body = `const added = hall.books.added();
      return [added instanceof Array, added[0] instanceof Date, added, Array.isArray(hall.books), hall.books.length];`;
    expect(valueOf(body)).to.eql([true, true, ['2030-01-02T03:04:05.000Z', null], false, 2]);
  });

  it('filters whatever the case, by date and by combination, but not by an enumeration', () => {
    const ids = (filter) => valueOf(`return hall.books.whose(${filter}).id();`);
    expect(ids('{ name: "ATLAS" }')).to.eql([2]);
    expect(ids('{ name: "E\\u0301mile" }')).to.eql([]);
    expect(ids('{ added: { _greaterThan: new Date("2030-01-01") } }')).to.eql([1]);
    expect(ids('{ _or: [{ name: { _beginsWith: "é" } }, { name: { _endsWith: "las" } }] }')).to.eql([1, 2]);
    expect(ids('{ _and: [{ id: { _lessThanEquals: 2 } }, { _not: [{ name: { _contains: "tl" } }] }] }')).to.eql([1]);
    expect(valueOf('return failure(hall.books.whose({ kind: "map" }));')).to.equal(-1700);
  });

  it('looks an index up again on each use, and loses a kept object that has moved', () => {
    const body = `const first = hall.books[0], kept = first();
      L.move(kept, { to: attic });
      return [first.id(), failure(kept.id), attic.books.id(), failure(() => first.move({ to: hall }))];`;
    expect(valueOf(body)).to.eql([2, -1728, [101], -10000]);
  });

  it('makes a constructed object on push, and then addresses it by the same variable', () => {
    const body = `const book = L.Book({ name: 'New' });
      attic.books.push(book);
      book.cover.tags.push(L.Tag({ file: Path('/tmp/a') }));
      const made = L.make({ new: 'book', at: hall, withProperties: { name: 'Made' } });
      return [book.shelf.name(), book.cover(), String(book.cover.tags[0].file()), made.shelf().name()];`;
    expect(valueOf(body)).to.eql(['Attic', 'paper', '/tmp/a', 'Hall']);
  });

  it('refuses an argument of the wrong type, a list of objects and a missing parameter', () => {
    const body = `return [
      () => { hall.books[0].name = 5; }, () => L.move(hall.books, { to: attic }), () => L.move(hall.books[0]),
      hall.books[0].secret, () => Application('Mail')].map(failure);`;
    expect(valueOf(body)).to.eql([-1700, -1700, -1701, -10000, -2700]);
  });

  for (const [form, words] of [
    ['hall.colour()', '"colour" on shelf'],
    ['for (const book of hall.books);', 'call it first'],
    ['hall.books.map((book) => book)', '"map" on book'],
    ['hall.name = "X"', 'setting "name" of shelf'],
    ['hall.books.name = "X"', 'several objects'],
    ['hall.books.whose({ colour: 1 })()', 'not a declared property'],
    ['hall.books.whose({ id: { _near: 1 } })()', 'one known operator'],
    ['hall.books.push(hall.books[0])', 'newly constructed'],
    ['L.shelves.push(L.Shelf({}))', 'adding a shelf'],
    ['hall.books.push(L.Book({ colour: 1 }))', '"colour" for a new book'],
    ['L.make({ new: "book" })', 'to make a book'],
    ['L.move(hall.books[0], { into: attic })', '"into" for move'],
    ['hall.books[0].broken()', 'a bug in the simulation'],
  ]) {
    it(`fails a script that catches the refusal of ${form}`, () => {
      expect(() => simulate(`failure(() => { ${form} });`)).to.throw(words);
    });
  }

  it('has no timers, promises or Node globals, and delays without waiting', () => {
    const app = library();
    const delays = [];
    app.onDelay = (seconds) => delays.push(seconds);
    const body = 'delay(3600); return [typeof setTimeout, typeof Promise, typeof process, typeof console.error];';
    expect(valueOf(body, app)).to.eql(Array(4).fill('undefined'));
    expect(delays).to.eql([3600]);
  });

  it('keeps globals between calls and never resumes an async function', async () => {
    const source = 'let calls = 0; function main() { (async () => { await 0; calls = -9; })(); return ++calls; }';
    const simulator = new Simulator(library(), [], new Script(source));
    simulator.call('main', []);
    await new Promise((resolve) => setImmediate(resolve));
    expect(simulator.call('main', [])).to.equal(2);
    expect(() => simulator.call('other', [])).to.throw('no top-level function');
  });

  it("names each declared term that the app's dictionary lacks", () => {
    const entry = (name, plural, properties, elements = [], inherits = null) => ({
      name,
      plural,
      inherits,
      properties: properties.map((term) => ({ name: term, type: ['rich text'], access: 'r' })),
      elements: elements.map((type) => ({ type })),
    });
    const dictionary = {
      classes: [
        entry('application', 'applications', [], ['shelf']),
        entry('item', 'items', ['ID', 'name']),
        entry('shelf', 'shelfs', ['parent'], ['book'], 'item'),
        entry('book', 'books', ['added', 'kind', 'shelf', 'cover'], [], 'item'),
      ],
      commands: [{ name: 'move', parameters: [{ name: 'into' }] }],
    };
    expect(termsMissingFrom(dictionary, library())).to.have.members([
      'application.shelves',
      'book.name=',
      'book.secret',
      'book.broken',
      'book.cover.tags',
      'tag',
      'tag.file',
      'move.to',
    ]);
  });
});
