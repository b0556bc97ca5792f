import { expect } from 'chai';
import { startToy } from './support/start.js';

const TEXTS = {
  resume: 'Her RÉSUMÉ is attached',
  street: 'Hauptstraße 5, Zu\u0308rich',
  band: 'Tickets for The Who tonight',
  who: 'Who has the keys',
  chinese: '我们明天在北京开会',
  japanese: '東京のホテルを予約しました',
  korean: '회의는 서울에서 열립니다',
  thai: 'พรุ่งนี้ประชุมที่กรุงเทพ',
  hindi: 'कल दिल्ली में बैठक है',
  russian: 'Встреча в МОСКВЕ',
  address: 'Write to jane.doe@example.com today',
  phone: 'Call +1 (415) 555-0134 after six',
  digits: 'Mobile 2125550177',
  german: 'Festnetz 030 5550 1234',
  crowded: 'Try 303-555-0141 / 303-555-0142 10 am, or 040 5550143. 3 rings',
  plurals: 'Invoices, boxes, cities, movies, classes and Rechnungen',
  power: 'Ihre Stromabrechnung liegt bei',
  roof: 'The roof repair costs more than the gutter',
  gutter: 'Only the gutter leaks; repairing it is cheap',
  long: `token ${'x1'.repeat(30)}`,
  party: 'Party time 🎉 with a NUL\0inside',
  twice: 'very very good',
};

const FINDS = {
  resume: ['resume'],
  'hauptstrasse zürich': ['street'],
  '"the who"': ['band'],
  'the who': ['band', 'who'],
  北京: ['chinese'],
  京北: [],
  ホテル: ['japanese'],
  서울: ['korean'],
  กรุงเทพ: ['thai'],
  दिल्ली: ['hindi'],
  москве: ['russian'],
  'jane.doe@example.com': ['address'],
  doe: ['address'],
  4155550134: ['phone'],
  '415 555 0134': ['phone'],
  '555-0134': ['phone'],
  '+1 (212) 555-0177': ['digits'],
  '555-0177': ['digits'],
  '+49 30 55501234': ['german'],
  '1 212 555 0177': ['digits'],
  '415 5550134': ['phone'],
  '3035550141 3035550142 +49405550143': ['crowded'],
  6155550134: [],
  'invoice box city movie class rechnung': ['plurals'],
  key: ['who'],
  tickets: ['band'],
  'roof gutter': ['roof'],
  'gutter -roof': ['gutter'],
  'gutter -"roof repair"': ['gutter'],
  'gutter -repairi*': ['roof'],
  'roof OR keys': ['roof', 'who'],
  'the roof OR "the keys" costs': ['roof'],
  'keys OR roof-rep*': ['roof', 'who'],
  'roof-rep* OR keys': ['roof', 'who'],
  'roof AND gutter': ['roof'],
  'repair*': ['gutter', 'roof'],
  'citi*': ['plurals'],
  '“roof repair”': ['roof'],
  '"repair roof"': [],
  '"very very good"': ['twice'],
  '"very very very"': [],
  ['x1'.repeat(30)]: ['long'],
  '🎉': ['party'],
  inside: ['party'],
  "x' OR '1'='1": [],
};

const items = Object.entries(TEXTS).map(([id, body]) => ({ id, body }));

for (const [where, seal] of [
  ['in a segment', true],
  ['before it is in a segment', false],
]) {
  describe(`matching text ${where}`, () => {
    let toy;
    before(async () => {
      toy = await startToy(seal ? items : []);
      await toy.rebuild();
      toy.put(items);
    });
    after(() => toy.close());

    for (const [query, ids] of Object.entries(FINDS)) {
      it(`finds ${ids.join(' and ') || 'nothing'} for ${query}`, async () => {
        const { hits, note } = await toy.call('search', { query });
        expect(hits.map(({ id }) => id)).to.have.members(ids);
        expect(note).to.equal(undefined);
      });
    }

    it('finds all that lack a word', async () => {
      expect(await toy.ids('-the')).to.have.length(items.length - 4);
    });

    it('tries longer words when a word finds little, after the exact hit, and says so', async () => {
      const { hits, note } = await toy.call('search', { query: 'Rechnung' });
      expect(hits.map(({ id }) => id)).to.deep.equal(['plurals', 'power']);
      expect(note).to.include('longer words');
    });

    it('tries near spellings of a word that occurs nowhere, and says so', async () => {
      for (const query of ['guttre roof', 'guter roof', 'guttter roof', 'gudter roof']) {
        const { hits, note } = await toy.call('search', { query });
        expect(hits.map(({ id }) => id)).to.deep.equal(['roof']);
        expect(note).to.include('near spellings');
      }
    });

    it('widens nothing that is quoted, or that another plugin asks for', async () => {
      expect(await toy.ids('"guttre"')).to.deep.equal([]);
      const query = { app: 'toy', text: 'rechnung', sort: 'newest', limit: 5 };
      const found = await toy.host.hooks.search.promise(query, toy.context('toy'));
      expect(found.hits.map(({ id }) => id)).to.deep.equal(['plurals']);
      expect(found).to.include({ complete: true, truncated: false });
    });
  });
}
