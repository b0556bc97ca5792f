import type { Letter } from '../letter.ts';
import type { Filing } from '../store.ts';
import { homeMail } from './home.ts';
import { Post } from './post.ts';
import { serviceMail } from './services.ts';
import { workMail } from './work.ts';

/** Oldest first, so that row ids rise with time and a reply finds its thread. */
export function everydayMail(now: number): [Letter, Filing][] {
  const post = new Post(now);
  for (const tell of [homeMail, workMail, serviceMail]) tell(post);
  return post.mail.sort(([a], [b]) => a.date - b.date);
}
