import type { MessageRow, SenderCount } from './reader.ts';

/** Most messages first. `messages` are newest first, so each sender has the name that they used last. */
export function countSenders(messages: readonly MessageRow[]): SenderCount[] {
  const counts = new Map<string, SenderCount>();
  for (const { from, read, received } of messages) {
    if (!from) continue;
    const key = from.address.toLowerCase();
    const sender = counts.get(key) ?? { ...from, count: 0, unread: 0, latest: received };
    counts.set(key, sender);
    sender.count++;
    if (!read) sender.unread++;
  }
  return [...counts.values()].sort((a, b) => b.count - a.count);
}
