import { handleTerm, nameTerms, phoneTerms, termText, titleTerms } from './terms.ts';

export interface Text {
  title: string;
  people: readonly string[];
  body: string;
  quoted: string;
}

/** An item as terms. `whole` adds its quotation, and is searched as a second, lesser item. */
export interface Document {
  own: string;
  whole: string | undefined;
}

/** Keeps a phrase from spanning two fields. Every document has it, so it also stands for "anything". */
export const FIELD_BREAK = '|';
const TITLE_WEIGHT = 3;
const AUTHOR_WEIGHT = 2;
const MOST_REMEMBERED_PEOPLE = 50_000;

const field = (text: string): string => `${termText(text)}${[...phoneTerms(text), FIELD_BREAK].join(' ')}`;

/** The same few people recur throughout a mailbox. */
const personFields = new Map<string, string>();

function personField(person: string): string {
  let terms = personFields.get(person);
  if (terms === undefined) {
    const [, name = person, handle = person] = /^([^<]*)<([^<>]+)>$/.exec(person) ?? [];
    terms = ` ${[handleTerm(handle), ...nameTerms(name.includes('@') ? '' : name)].join(' ')}${field(person)}`;
    if (personFields.size >= MOST_REMEMBERED_PEOPLE) personFields.clear();
    personFields.set(person, terms);
  }
  return terms;
}

/** All fields go into one text, since LanceDB's AND does not span columns. Repeating a field weights it. */
export function documentOf({ title, people, body, quoted }: Text): Document {
  const persons = people.map((person, place) => personField(person).repeat(place === 0 ? AUTHOR_WEIGHT : 1));
  const marked = ['', ...titleTerms(termText(title))].join(' ');
  const own = `${marked}${field(title).repeat(TITLE_WEIGHT)}${persons.join('')}${field(body)}`;
  return { own: `${own} `, whole: quoted ? `${own}${field(quoted)} ` : undefined };
}
