import { cast, me, myAddresses, story } from '../../cast.ts';
import { pdf } from './documents.ts';
import { addressOf, type Post } from './post.ts';

const inbox = { account: 'personal', mailbox: 'inbox' } as const;

function roof(post: Post): void {
  const dale = addressOf(cast.roofer);
  const estimate = pdf('Roof estimate.pdf', [
    'Summit Roofing - Estimate 2291',
    'Tear off and replace shingles, north slope: $6,900.00',
    'New chimney flashing: $1,550.00',
    `Total: ${story.roof.quote}.00`,
  ]);
  post.thread(
    'Leak above the back bedroom',
    { account: 'personal', mailbox: 'House/Roof' },
    {
      daysAgo: 19,
      to: [dale],
      text: 'Hi Dale,\n\nWe have a damp patch on the ceiling after the storm. Could you come and look at the roof?\n\nAlex',
    },
    {
      daysAgo: 18,
      from: dale,
      text: 'I can be there Thursday at 8. From your photos I suspect the flashing round the chimney.\n\nDale Kowalski\nSummit Roofing | (415) 555-0110',
    },
    { daysAgo: 17, text: 'Thursday works. The side gate will be open.' },
    {
      daysAgo: 9,
      from: dale,
      attachments: [estimate],
      flagged: true,
      text: `The flashing has rusted through and the north slope of the roof is past patching. My estimate is attached: ${story.roof.quote} in all, with a ten-year warranty.`,
    },
  );
  post.thread('Start date and shingle colour', inbox, {
    daysAgo: 0.3,
    from: addressOf(cast.roofer, 1),
    replyTo: dale,
    cc: [addressOf(cast.partner)],
    unread: true,
    text: `We can start on the roof in ${story.roof.startsInDays} days if the weather holds. Slate grey or weathered wood? I need to order by Friday.\n\nDale`,
  });
  post.thread('Skip in the shared driveway', inbox, {
    daysAgo: 16,
    to: [addressOf(cast.neighbour)],
    text: 'Hi Sam, the roofers want to park a skip in our shared driveway for three days. Would that be all right?',
  });
}

function family(post: Post): void {
  const [mother, brother, partner] = [addressOf(cast.mother), addressOf(cast.brother), addressOf(cast.partner)];
  post.thread('Cumpleaños de la abuela', inbox, {
    daysAgo: 1.2,
    from: mother,
    to: [{ name: me.name, address: myAddresses.alias }, brother],
    cc: [partner, { address: myAddresses.gmail }],
    unread: true,
    text: 'Hola, mis niños:\n\nLa abuela cumple noventa el mes que viene. ¿Podéis venir el sábado? Yo hago las empanadas.\n\nBesos,\nMamá',
  });
  post.thread(
    'Camping in the spring?',
    { account: 'personal', mailbox: 'Family' },
    { daysAgo: 41, from: brother, text: 'The lakeside pitches open for booking next week. Are you two in?' },
    { daysAgo: 40, text: 'We are in. We can bring the big tent and the stove.' },
    { daysAgo: 33, from: brother, text: 'Booked: pitch 14, two nights. You owe me $38.' },
  );
  post.thread('Café Zürich on Thursday?', inbox, {
    daysAgo: 2,
    from: addressOf(cast.friend),
    unread: true,
    text: 'Fancy a crème brûlée at Café Zürich? I would love your eyes on my résumé before I send it off.\n\nJosé',
  });
  post.thread('Ideas for the garden', inbox, {
    daysAgo: 5,
    to: [partner],
    mailbox: 'drafts',
    text: 'Raised beds along the fence, and a fig tree where the shed was',
  });
}

function clinic(post: Post): void {
  const filing = { account: 'personal', mailbox: 'Clinic' } as const;
  const results = pdf('Lab results.pdf', ['Bayside Clinic', 'Patient: Alex Rivera', 'Cholesterol: 212 mg/dL']);
  post.thread(
    'Your lab results',
    filing,
    {
      daysAgo: 27,
      from: addressOf(cast.doctor),
      attachments: [results],
      text: 'Dear Alex,\n\nYour cholesterol is a little high. I would like to repeat the blood test in three months.\n\nDr. Okafor',
    },
    { daysAgo: 26, mailbox: 'Clinic', text: 'Thank you. Should I fast before the next test?' },
    { daysAgo: 25, from: addressOf(cast.doctor), text: 'Yes, for twelve hours. Water is fine.' },
  );
  post.thread('Prescription ready for collection', filing, {
    daysAgo: 3,
    from: { ...addressOf(cast.doctor, 1), name: cast.doctor.organization },
    unread: true,
    text: 'Your atorvastatin prescription is ready at the Bayside Clinic pharmacy.',
  });
}

function taxes(post: Post): void {
  const accountant = addressOf(cast.accountant);
  post.thread(
    'Documents for your tax return',
    inbox,
    {
      daysAgo: 24,
      from: accountant,
      flagged: true,
      text: "Alex, please send last year's invoices for anything you use for work, with the amounts.\n\nSiobhán",
    },
    { daysAgo: 21, text: 'Will do. Does the new roof count towards the home office deduction?' },
  );
}

export function homeMail(post: Post): void {
  for (const tell of [roof, family, clinic, taxes]) tell(post);
}
