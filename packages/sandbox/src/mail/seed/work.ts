import { cast, me, myAddresses, story } from '../../cast.ts';
import { pdf, textFile } from './documents.ts';
import { addressOf, type Post } from './post.ts';

const { project } = story;
const inbox = { account: 'work', mailbox: 'inbox' } as const;
const priya = addressOf(cast.london);
const marcus = addressOf(cast.newYork);
const juergen = addressOf(cast.manager);
const zoe = addressOf(cast.designer);

function currentThreads(post: Post): void {
  const budget = textFile('budget.csv', 'text/csv', ['item,amount', 'Load testing,12000', 'Translation,4500']);
  post.thread(
    `${project} launch review`,
    inbox,
    {
      daysAgo: 6,
      from: priya,
      cc: [marcus],
      text: `Before the ${project} review: the migration is done, but latency in the London region is still twice our target. I propose we slip the launch by a week.\n\nPriya`,
    },
    { daysAgo: 5, cc: [marcus], text: 'A week is fine with me if Sales can live with it. Marcus?' },
    {
      daysAgo: 4,
      from: marcus,
      cc: [priya],
      text: 'Two customers in New York have the date in their contracts. I can move one of them.',
    },
    {
      daysAgo: 0.1,
      from: priya,
      to: [{ name: me.name, address: myAddresses.work }, marcus],
      cc: [zoe],
      unread: true,
      attachments: [budget],
      text: 'Good news: the cache fix halved the latency. Budget attached. Alex, can you bring a go or no-go to the 2 pm?',
    },
  );
  post.thread('Quartalszahlen und Reisekosten', inbox, {
    daysAgo: 1,
    from: juergen,
    unread: true,
    onDisk: 'nothing',
    text: 'Hallo Alex,\n\nbitte schick mir bis Freitag die Reisekostenabrechnung für München. Das Büro in der Goethestraße bleibt am Montag geschlossen.\n\nViele Grüße\nJürgen',
  });
  post.thread('Maquettes de la page d’accueil', inbox, {
    daysAgo: 2.5,
    from: zoe,
    unread: true,
    attachments: [pdf('Maquette été.pdf', ["Page d'accueil, version 3", 'Thème sombre par défaut'])],
    text: 'Bonjour Alex, voici la troisième version. Préfères-tu le thème sombre ou le clair ?\n\nZoë',
  });
  post.thread('お見積もりのお願い', inbox, {
    daysAgo: 3.2,
    from: addressOf(cast.customer),
    unread: true,
    text: 'リベラ様\n\nいつもお世話になっております。東京支社向けに五十ライセンスの見積書をお送りいただけますか。\n\n田中',
  });
  post.thread('关于交货日期', inbox, {
    daysAgo: 8,
    from: addressOf(cast.supplier),
    text: '您好，传感器将于下周三从深圳发货，预计十天后到达。\n\n王伟',
  });
  post.thread('Pricing for the enterprise tier', inbox, {
    daysAgo: 18,
    to: [marcus],
    text: 'Marcus, can you confirm the enterprise discount before I update the price list?',
  });
}

const TOPICS = ['onboarding', 'billing', 'the search page', 'the mobile app', 'the data export', 'single sign-on'];
const UPDATES = [
  'is on track, and the last tests finish this week',
  'is waiting for a security review',
  'went out to a tenth of customers without trouble',
  'needs another sprint, as the estimate was too hopeful',
];

/** Exchange leaves many older bodies on the server. */
function statusReports(post: Post): void {
  const { random } = post;
  for (let week = 1; week <= 48; week++) {
    const topic = random.pick(TOPICS);
    const from = random.pick([priya, marcus, zoe, juergen]);
    const mailbox = week % 3 === 0 ? 'Projekte/Aurora' : 'archive';
    const text = `This week's work on ${topic} ${random.pick(UPDATES)}. ${random.int(2, 19)} tickets remain open.`;
    const daysAgo = week * 7 + 2;
    const answer = [
      { daysAgo: daysAgo - 0.2, text: 'Thanks. Is there anything that you need from me?' },
      { daysAgo: daysAgo - 1, from, text: 'Nothing for now.' },
    ];
    post.thread(
      `${project} status ${49 - week}: ${topic}`,
      { account: 'work', mailbox },
      { daysAgo, from, text, onDisk: week % 4 === 0 ? 'nothing' : 'whole' },
      ...(week % 5 === 0 ? answer : []),
    );
  }
}

export function workMail(post: Post): void {
  currentThreads(post);
  statusReports(post);
}
