// What the safety tests hide in the sandbox, and the words that would give it away.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const DOCTOR = '+14155550140';

export const HIDE = `[hide]
accounts = ["nordlicht"]
mailboxes = ["Clinic"]
calendars = ["Health"]
lists = ["Health"]
folders = ["Health"]
chats = ["(415) 555-0140"]
`;

/** Written through bite into each hidden place, so that the journal, plans, repeat keys and jobs hold it. */
export const PLANTED = 'Quokka';

/** Each is found in a hidden place and nowhere else. */
export const WORDS = [
  PLANTED,
  'Posteingang',
  'Reisekosten',
  'Maquette',
  'Room Fjord',
  'Submit expenses',
  'Engineering Lead',
  'atorvastatin',
  'Lab results',
  'Cholesterol',
  'Check-up with',
  'Refill the prescription',
  'Questions for Dr',
  'blood test',
  'Health',
];

export const secretsIn = (text, secrets) => {
  const lower = text.toLowerCase();
  return secrets.filter((secret) => lower.includes(secret.toLowerCase()));
};

/** The config names what is hidden, and the sandbox's two folders stand for Apple's own. */
const NOT_BITES = /^(config\.toml|sandbox\/(Library|mac)\/)/;

function contentOf(path) {
  try {
    return readFileSync(path, 'latin1');
  } catch (error) {
    // A folder, or a lock that a worker has just removed.
    if (error.code === 'EISDIR' || error.code === 'ENOENT') return '';
    throw error;
  }
}

/** Each secret that a file of the data folder holds in its name or its bytes, as `file: secret`. */
export const secretsOnDisk = (home, secrets) =>
  readdirSync(home, { recursive: true })
    .filter((file) => !NOT_BITES.test(file))
    .flatMap((file) =>
      secretsIn(file + contentOf(join(home, file)), secrets).map((secret) => `${String(file)}: ${secret}`),
    );
