import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { describeCard } from '../src/card.ts';
import { cardInput, toFields } from '../src/fields.ts';

describe('Contacts', () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  afterEach(() => bite.configure(''));
  after(() => bite.close());

  const search = async (input) => (await bite.call('contacts_search', input)).contacts;
  const names = async (query, more) => (await search({ query, ...more })).map(({ name }) => name);
  const people = async (text) =>
    (await bite.host.hooks.findPeople.promise(text, bite.context('mail'))).map(({ name }) => name);
  const nameHandles = async (handles) =>
    Object.fromEntries(await bite.host.hooks.nameHandles.promise(handles, bite.context('mail')));

  it('searches every account and every field, names first', async () => {
    const expected = {
      'jurgen weiss': ['Jürgen Weiß'],
      田中由紀: ['田中由紀'],
      'o’brien': ["Siobhán O'Brien"],
      pepe: ['José Núñez'],
      contractor: ['Dale Kowalski'],
      'P.Natarajan@nordlicht.example': ['Priya Natarajan'],
      '020 7946 0120': ['Priya Natarajan'],
      '16 alder': ['Sam Whitaker'],
      'cafe nino': ['Café Niño'],
      'nobody at all': [],
    };
    for (const [query, found] of Object.entries(expected)) expect(await names(query), query).to.eql(found);
    expect((await names('ma')).slice(0, 3)).to.eql(['Inés Rivera', 'Marcus Bell', 'Mateo Rivera']);
  });

  it('filters by group, pages, and lists the groups for an unknown one', async () => {
    const first = await bite.call('contacts_search', { group: 'FAMILY', limit: 2 });
    expect(first.contacts.map(({ name }) => name)).to.eql(['Inés Rivera', 'Mateo Rivera']);
    expect(await names(undefined, { group: 'family', cursor: first.next_cursor })).to.eql(['Sam Rivera']);
    expect(await names('sam', { group: 'House' })).to.eql(['Sam Whitaker']);
    expect((await bite.fails('contacts_search', { group: 'Friends' })).message).to.include('"Team"');
    expect(await bite.fails('contacts_search', {})).to.include({ code: 'invalid_params' });
  });

  it('knows the id "me"', async () => {
    expect((await bite.call('contacts_get', { id: 'me' })).contact.name).to.equal('Alex Rivera');
  });

  it('refuses a nameless card, and values in the wrong place', async () => {
    const inputs = [
      {},
      { emails: ['Ada'] },
      { emails: ['work:ada@example.com'] },
      { phones: ['ada@example.com'] },
      { phones: ['mobile: 555 0123'] },
      { birthday: '1990-02-29' },
      { birthday: '17/5' },
      { addresses: [{ label: 'home' }] },
    ];
    for (const [at, input] of inputs.entries()) {
      expect(await bite.fails('contacts_create', { first: at ? 'Ada' : ' ', ...input })).to.include({
        code: 'invalid_params',
      });
    }
  });

  it('changes nothing when a card is written back as it was read', async () => {
    const [{ id, name: _, ...shown }] = await search({ query: 'Sam Rivera' });
    const revision = () =>
      bite.host.plugins.find(({ name }) => name === 'contacts').source.revision(bite.context('contacts'));
    const before = await revision();
    await bite.call('contacts_update', { id, ...shown });
    expect(await revision()).to.equal(before);
  });

  it('keeps labels that could not be typed when a list is written back', () => {
    const labels = ['_$!<AssistantPhone>!$_', 'Desk: floor 2', 'WORK'];
    const phones = labels.map((label) => ({ label, value: '555-0199' }));
    const card = { id: 'card', phones, addresses: [{ label: 'WORK', city: 'Oslo', country_code: 'no' }] };
    const shown = describeCard(card);
    const given = { phones: shown.phones, addresses: [{ label: shown.addresses[0].label, city: 'Oslo' }] };
    expect(toFields(cardInput.parse(given), [], card)).to.eql({ phones, addresses: card.addresses });
  });

  it('takes no part of a URL for its label', () => {
    expect(toFields({ urls: ['example.com/id=7', 'blog=example.com/id=7'] }).urls).to.eql([
      { value: 'example.com/id=7' },
      { label: 'blog', value: 'example.com/id=7' },
    ]);
  });

  it('reads back a failed update of a card with a note, and reports how far it went', async () => {
    const [{ id, phones }] = await search({ query: 'Siobhan' });
    const update = (fields) => bite.call('contacts_update', { id, ...fields });
    const { contact, warning } = await update({ job_title: 'Partner', phones: ['555-0199'] });
    expect(contact).to.deep.include({ job_title: 'Partner', phones });
    expect(warning).to.match(/^Not saved: phones\./);
    expect(await update({ job_title: 'Auditor' }))
      .to.nested.include({ 'contact.job_title': 'Auditor' })
      .and.not.have.property('warning');
    expect((await update({ phones: ['555-0199'] }).catch((error) => error)).message).to.include('Nothing was saved');
  });

  it('puts a deleted card back in its account and groups, and names what is lost', async () => {
    const [{ id }] = await search({ query: 'Sam Rivera' });
    expect((await bite.call('contacts_delete', { id })).undo_would_lose).to.include('Its photo.');
    await bite.call('contacts_delete', { id, confirm: true });
    await bite.call('undo', { confirm: true });
    expect(await names('sam', { group: 'Family' })).to.eql(['Sam Rivera']);
  });

  it('tells other apps whom a name, an address or a number could mean', async () => {
    expect(await people('sam')).to.eql(['Sam Rivera', 'Sam Whitaker']);
    const one = ['Dale Kowalski', 'kowal', 'contractor', '+14155550111', 'DALE.kowalski@example.com'];
    for (const text of one) expect(await people(text), text).to.eql(['Dale Kowalski']);
    expect([await people('me'), await people('kowalski@example.com'), await people('555')]).to.eql([
      ['Alex Rivera'],
      [],
      [],
    ]);
    const handles = ['+442079460120', '+12079460120', 'M.Bell@nordlicht.example', '55501'];
    expect(await nameHandles(handles)).to.eql({ [handles[0]]: 'Priya Natarajan', [handles[2]]: 'Marcus Bell' });
  });

  it('has no card of a hidden account for any tool, hook or the index', async () => {
    const [{ id }] = await search({ query: 'Priya' });
    bite.configure('[hide]\naccounts = ["Nordlicht"]');
    const { source } = bite.host.plugins.find(({ name }) => name === 'contacts');
    const { value: batch } = await source
      .crawl({ known: async () => new Map(), options: {} }, bite.context('contacts'))
      .next();
    const answers = [
      batch,
      await search({ query: '' }),
      await bite.call('contacts_groups'),
      await people('Natarajan'),
      await nameHandles(['+442079460120']),
    ];
    expect(JSON.stringify(answers))
      .to.include('Kowalski')
      .and.not.match(/Priya|Team/);
    expect(await bite.fails('contacts_get', { id })).to.include({ code: 'not_found' });
    expect((await source.verify([id], bite.context('contacts'))).size).to.equal(0);
  });
});

describe('a note, when the Contacts app cannot be scripted', () => {
  it('stops an update before any change, and is reported beside a new card', async () => {
    const bite = await startBite({ faults: 'not-running:contacts' });
    try {
      const { contact, warning } = await bite.call('contacts_create', { first: 'Ada', note: 'n' });
      expect([contact.note, warning]).to.eql([
        undefined,
        'The note was not saved. Contacts is not running. Open Contacts, then try again.',
      ]);
      expect(await bite.fails('contacts_update', { id: contact.id, org: 'Quill', note: 'n' })).to.include({
        code: 'app_not_running',
      });
      expect((await bite.call('contacts_get', { id: contact.id })).contact).to.eql(contact);
    } finally {
      await bite.close();
    }
  });
});
