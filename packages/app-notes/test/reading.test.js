import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openWritable } from '@bite/host';
import { addNotes, StoreWriter } from '@bite/sandbox/notes';
import { appleEvents, startApp, termsNotInDictionary } from '@bite/sandbox/testing';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import notesApp from '../../sandbox/src/notes/index.ts';
import { line } from '../src/document/model.ts';
import { STORE_PATH } from '../src/store/open.ts';
import { OBJECTS } from '../src/store/schema.ts';
import { anyAttachment, attached, idOf, markdownOf, ROUTES, titles } from './support.js';

for (const [route, faults] of Object.entries(ROUTES)) {
  describe(`reading notes ${route}`, () => {
    let bite;
    let store;
    const search = (input) => bite.call('notes_search', input);
    const folderId = async (name) =>
      (await bite.call('notes_folders')).folders.find((folder) => folder.name === name).id;

    before(async () => {
      bite = await startBite({ faults });
      store = new StoreWriter(bite.host.libraryDir);
    });
    after(async () => {
      store.close();
      await bite.close();
    });

    it('lists the folders of every account, but no smart folder and no Recently Deleted', async () => {
      const { folders } = await bite.call('notes_folders');
      expect(folders.map(({ account, name, path = name, count }) => `${account}/${path} ${count}`)).to.deep.equal([
        'On My Mac/Notes 1',
        'iCloud/Archive 0',
        'iCloud/Health 1',
        'iCloud/Notes 3',
        'iCloud/Travel 1',
        'iCloud/Work 2',
        'iCloud/Work/Meetings 2',
        'Gmail/Notes 2',
      ]);
    });

    it('searches titles and bodies whatever the case and accents, titles first', async () => {
      expect(titles(await search({ text: 'AURORA' }))).to.deep.equal(['Aurora review notes', '1:1 with Jürgen Weiß']);
      expect(titles(await search({ text: 'weiss budget' }))).to.deep.equal(['1:1 with Jürgen Weiß']);
      expect(titles(await search({ text: '東京' }))).to.deep.equal(['さくら商事']);
      expect(titles(await search({ text: 'telescope' }))).to.deep.equal(['Gift ideas']);
      expect(titles(await search({ text: '"fraiche creme"' }))).to.deep.equal([]);
      expect((await search({ text: '"creme fraiche"' })).notes[0].snippet).to.include('Crème fraîche');
    });

    it('leaves out Recently Deleted unless asked', async () => {
      expect(titles(await search({ text: 'snorkel' }))).to.deep.equal([]);
      expect((await search({ text: 'snorkel', include_deleted: true })).notes[0]).to.include({ deleted: true });
      expect(titles(await search({ folder: 'recently deleted' }))).to.deep.equal(['Old packing list']);
    });

    it('takes a folder without an account for that one in each', async () => {
      const { notes } = await search({ folder: 'notes' });
      expect([...new Set(notes.map(({ account }) => account))]).to.have.members(['iCloud', 'Gmail', 'On My Mac']);
      expect(titles(await search({ folder: 'Notes', account: 'on my mac' }))).to.deep.equal(['Tortilla recipe']);
      expect(titles(await search({ folder: 'Work/Meetings' }))).to.have.length(2);
    });

    it('names the candidates for an unknown folder or account', async () => {
      expect((await bite.fails('notes_search', { folder: 'Wrok' })).message).to.include('"Work"');
      expect((await bite.fails('notes_folders', { account: 'Yahoo' })).message).to.include('"Gmail"');
    });

    it('filters by date before it cuts, and pages through all matches', async () => {
      const until = new Date(Date.now() - 100 * 86_400_000).toISOString();
      expect(await search({ until, limit: 2 })).to.include({ truncated: false });
      const paged = [];
      let cursor;
      do {
        const page = await search({ text: 'o', limit: 3, cursor });
        paged.push(...titles(page));
        cursor = page.next_cursor;
      } while (cursor);
      expect(paged)
        .to.have.length.above(6)
        .and.deep.equal(titles(await search({ text: 'o' })));
    });

    it('shows only the title of a locked note', async () => {
      const { note } = await bite.call('notes_get', { id: await idOf(bite, 'Safe combination') });
      expect(note).to.include({ locked: true }).and.not.have.any.keys('body', 'markdown');
      expect(titles(await search({ text: 'seventeen' }))).to.deep.equal([]);
      expect(JSON.stringify(await search({}))).to.not.include('seventeen');
    });

    it('gives all that a note holds, or says that it cannot', async () => {
      const { note } = await bite.call('notes_get', { id: await idOf(bite, 'Lisbon trip') });
      expect(note.attachments.map(({ name }) => name)).to.deep.equal(['tram.png', 'miradouro.png']);
      expect(note.body).to.include('<h1>Lisbon trip</h1>').and.not.include('base64');
      if (faults) return expect(note.lossy).to.include('checklist');
      expect(note.markdown)
        .to.include('- [x] Book flights')
        .and.include('[Tram map](https://transit.example/lisbon/map)');
      expect(note.tags).to.deep.equal(['#travel']);
      expect(existsSync(note.attachments[0].path)).to.equal(true);
    });

    it('reads tables, and notes outside the store', async () => {
      expect(await markdownOf(bite, await idOf(bite, 'Aurora review notes'))).to.include('| Priya | Load test |');
      expect(await markdownOf(bite, await idOf(bite, 'Books to read'))).to.include('- Piranesi');
    });

    it('gives not_found for an id that names no note', async () => {
      const id = await idOf(bite, 'Groceries');
      for (const wrong of ['12', `${id}999`, id.replace('ICNote', 'IMAPNote'), await folderId('Work'), "' OR 1=1 --"]) {
        expect((await bite.fails('notes_get', { id: wrong })).code).to.equal('not_found');
      }
    });

    it('finds the oldest note of a large folder, with a snippet from deep inside it', async () => {
      const folder = await folderId('Archive');
      store.transaction(() => {
        for (let at = 0; at < 400; at++) store.addNote(folder, [line('title', `Filler ${at}`)]);
      });
      store.addNote(folder, [line('title', 'Oldest'), line('body', `${'Straße '.repeat(900)}xylophone lessons`)], 1e12);
      expect((await search({ text: 'xylophone' })).notes[0].snippet).to.match(/^….*xylophone lessons$/);
    });

    it('pages a long note, and notices a change between pages', async () => {
      const lines = Array.from({ length: 3000 }, (_, at) => line('body', `Line ${at} of many`));
      const id = store.addNote(await folderId('Archive'), lines);
      const first = await bite.call('notes_get', { id });
      const second = await bite.call('notes_get', { id, cursor: first.next_cursor });
      expect(JSON.stringify(first)).to.have.length.below(40_000);
      expect(second.note.markdown).to.match(new RegExp(`^Line ${first.note.markdown.split('\n').length} of`));
      store.setBody(id, lines.slice(1));
      expect((await bite.fails('notes_get', { id, cursor: first.next_cursor })).code).to.equal('conflict');
    });

    if (faults) {
      it('strips a large pasted picture before it leaves the script', async () => {
        const picture = join(bite.host.libraryDir, STORE_PATH, '..', 'Accounts');
        for (const name of readdirSync(picture, { recursive: true })) {
          if (name.endsWith('tram.png')) writeFileSync(join(picture, name), Buffer.alloc(50e6));
        }
        expect(await markdownOf(bite, await idOf(bite, 'Lisbon trip'))).to.include('Book flights');
      });
    }
  });
}

describe('reading notes when scripting fails', () => {
  it('serves the store, and says which accounts may be missing', async () => {
    const bite = await startBite({ faults: 'deny:notes' });
    const found = await bite.call('notes_search', { text: 'groceries' }).finally(() => bite.close());
    expect(titles(found)).to.deep.equal(['Groceries']);
    expect(found.incomplete).to.include('IMAP').and.include('Automation');
  });

  it('fails rather than answer with nothing when there is no store either', async () => {
    const bite = await startBite({ faults: ['deny:notes', 'no-disk-access'] });
    expect((await bite.fails('notes_search').finally(() => bite.close())).code).to.equal('permission_denied');
  });
});

describe("Notes' scripting", () => {
  let bite;
  before(async () => {
    bite = await startBite();
  });
  after(() => bite.close());

  it('is not used to read a stored note', async () => {
    const id = await idOf(bite, 'Groceries');
    const before = appleEvents(bite.host, 'notes');
    await bite.call('notes_get', { id });
    expect(appleEvents(bite.host, 'notes')).to.equal(before);
  });

  it("uses only terms of Notes' dictionary", async function () {
    const { scripting, mac } = await startApp(bite.host, 'notes', notesApp);
    mac.close();
    const missing = termsNotInDictionary('notes', scripting);
    if (!missing) this.skip();
    expect(missing).to.deep.equal([]);
  });
});

describe("a copied Library's notes", () => {
  let library;
  let bite;
  const count = async () => (await bite.call('notes_search')).notes.length;
  const replaceStore = (make) => {
    const other = mkdtempSync(join(tmpdir(), 'bite-notes-'));
    make(other);
    rmSync(library, { recursive: true });
    renameSync(other, library);
  };

  before(async () => {
    library = mkdtempSync(join(tmpdir(), 'bite-notes-'));
    bite = await startBite({ library });
  });
  after(async () => {
    await bite.close();
    rmSync(library, { recursive: true });
  });

  it('are unavailable where it has no store', async () => {
    expect((await bite.fails('notes_search')).code).to.equal('app_unavailable');
  });

  it('follow a store that is replaced', async () => {
    replaceStore((other) => addNotes(other, 3));
    expect(await count()).to.equal(3);
    replaceStore((other) => addNotes(other, 5));
    expect(await count()).to.equal(5);
  });

  it("give a drawing's picture, and are found by the words of a scan's pages or a recording", async () => {
    const [drawing, scan, recording] = ['com.apple.paper', 'com.apple.notes.gallery', 'com.apple.m4a-audio'];
    let id;
    let picture;
    replaceStore((other) => {
      const store = new StoreWriter(other);
      const folder = store.addFolder('Notes', store.addAccount('iCloud'));
      id = store.addNote(
        folder,
        [drawing, scan, recording].map((type) => attached(anyAttachment('File', type))),
      );
      store.close();
      const database = openWritable(store.path);
      for (const column of ['ZPARENTATTACHMENT', 'ZOCRSUMMARY', 'ZADDITIONALINDEXABLETEXT', 'ZFALLBACKIMAGEGENERATION'])
        database.exec(`ALTER TABLE ${OBJECTS} ADD ${column}`);
      database.exec(`
        UPDATE ${OBJECTS} SET ZIDENTIFIER = 'A' WHERE ZNAME = 'iCloud';
        UPDATE ${OBJECTS} SET ZMEDIA = NULL, ZFALLBACKIMAGEGENERATION = '2' WHERE ZTYPEUTI = '${drawing}';
        UPDATE ${OBJECTS} SET ZADDITIONALINDEXABLETEXT = 'spoken' WHERE ZTYPEUTI = '${recording}';
        INSERT INTO ${OBJECTS} (ZPARENTATTACHMENT, ZOCRSUMMARY) SELECT Z_PK, 'printed' FROM ${OBJECTS} WHERE ZTYPEUTI = '${scan}'`);
      const { ZIDENTIFIER } = database.prepare(`SELECT ZIDENTIFIER FROM ${OBJECTS} WHERE ZTYPEUTI = ?`).get(drawing);
      database.close();
      picture = join(STORE_PATH, '../Accounts/A/FallbackImages', ZIDENTIFIER, '2/FallbackImage.png');
      mkdirSync(join(other, picture, '..'), { recursive: true });
      writeFileSync(join(other, picture), '');
    });
    expect((await bite.call('notes_search', { text: 'printed spoken' })).notes).to.have.length(1);
    expect((await bite.call('notes_get', { id })).note.attachments[0].path).to.equal(
      join(bite.host.libraryDir, picture),
    );
  });

  it('refuse a span of time that ends before it begins', async () => {
    const error = await bite.fails('notes_search', { since: '2030-01-02', until: '2030-01-01' });
    expect(error.code).to.equal('invalid_params');
  });

  it('cannot be changed', async () => {
    expect((await bite.fails('notes_create', { title: 'New' })).code).to.equal('read_only');
  });

  it('are searched although one is damaged', async () => {
    const { id } = (await bite.call('notes_search')).notes[0];
    const store = new StoreWriter(library);
    store.setData(id, Buffer.from('nonsense'));
    store.close();
    expect((await bite.call('notes_search', { text: 'zzzz' })).incomplete).to.include('1 note');
    expect((await bite.fails('notes_get', { id })).code).to.equal('damaged');
  });

  it('give a clear error for a half-written store', async () => {
    replaceStore((other) => {
      // Without the log, which may still hold every page.
      addNotes(join(other, 'whole'), 50);
      mkdirSync(join(other, STORE_PATH, '..'), { recursive: true });
      writeFileSync(join(other, STORE_PATH), readFileSync(join(other, 'whole', STORE_PATH)).subarray(0, 6000));
    });
    expect(await bite.fails('notes_search')).to.include({ code: 'app_unavailable' });
  });
});
