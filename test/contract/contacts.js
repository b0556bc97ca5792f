import { expect } from 'chai';
import { MARK } from './target.js';

export function contacts(bite) {
  const create = async (input) => (await bite.call('contacts_create', { last: bite.title(), ...input })).contact;
  const get = async ({ id }) => (await bite.call('contacts_get', { id })).contact;
  const finds = async (query, { id }) =>
    (await bite.call('contacts_search', { query })).contacts.some((one) => one.id === id);

  const full = {
    first: 'Ada',
    middle: 'B.',
    nickname: 'Addy',
    org: 'Quill & "Ink"',
    department: 'Press',
    job_title: 'Printer',
    emails: [{ label: 'work', value: 'ada@example.com' }, { value: 'a=b@example.org' }],
    phones: [
      { label: 'home fax', value: '(415) 555-0188' },
      { label: 'Boat', value: '+44 20 7946 0188' },
    ],
    urls: [{ label: 'homepage', value: 'https://example.com/?a=b' }],
    addresses: [
      {
        label: 'home',
        street: '1 Main St\nFlat 2',
        city: 'Oakland',
        state: 'CA',
        postal_code: '94611',
        country: 'USA',
      },
    ],
    birthday: '--02-29',
  };

  it('keeps every field, and a birthday without a year', async () => {
    expect(await get(await create(full))).to.deep.include(full);
  });

  it('keeps what an edit does not name, replaces lists, and clears', async () => {
    const made = await create(full);
    await bite.call('contacts_update', {
      id: made.id,
      birthday: '1990-05-17',
      emails: ['ada@example.com', 'home=new@example.com'],
    });
    const emails = [full.emails[0], { label: 'home', value: 'new@example.com' }];
    expect(await get(made)).to.eql({ ...made, birthday: '1990-05-17', emails });
    await bite.call('contacts_update', { id: made.id, clear: Object.keys(full) });
    expect(await get(made)).to.eql({ id: made.id, name: made.last, first: '', last: made.last });
  });

  it('finds a card whatever the case and accents, and by its number in any format', async () => {
    const made = await create({ first: 'Zoë-Łucja', phones: ['020 7946 0177', '+1 (415) 555-0177 x12'] });
    for (const query of [
      `zoe-LUCJA ${MARK}`,
      `${MARK}, zoe\u0308`,
      '+442079460177',
      '0044 20 7946 0177',
      '4155550177',
      '555-0177',
    ]) {
      expect(await finds(query, made), query).to.equal(true);
    }
    expect(await finds('+1 415 555 0178', made)).to.equal(false);
  });

  it('forgets a deleted card at once', async () => {
    const made = await create({});
    expect(await finds(made.last, made)).to.equal(true);
    await bite.call('contacts_delete', { id: made.id, confirm: true });
    expect(await finds(made.last, made)).to.equal(false);
    expect(await bite.fails('contacts_get', { id: made.id })).to.include({ code: 'not_found' });
  });
}
