// When a scripted crawl runs, and in what steps it goes back in time.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadContext } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import type { MessageRow } from '../reader.ts';

export const DEFAULT_DAYS = 365;
const FIRST_WINDOW_DAYS = 30;
const WINDOW_DAYS = 10;
const PROBE_EVERY_MS = 60_000;
const LONGEST_WAIT_MS = DAY_MS;

export interface Window<Message> {
  /** It holds mail from before the last window, back to this time. */
  since: number;
  messages: Message[];
}

/** Cuts messages that come newest first into the newest 30 days, and then 10 days at a time. None is empty. */
export function windowsOf<Message extends Pick<MessageRow, 'received'>>(
  messages: readonly Message[],
  now: number,
): Window<Message>[] {
  const windows: Window<Message>[] = [];
  for (const message of messages) {
    const steps = Math.ceil(((now - message.received) / DAY_MS - FIRST_WINDOW_DAYS) / WINDOW_DAYS);
    const since = now - (FIRST_WINDOW_DAYS + Math.max(0, steps) * WINDOW_DAYS) * DAY_MS;
    if (windows.at(-1)?.since !== since) windows.push({ since, messages: [] });
    windows.at(-1)?.messages.push(message);
  }
  return windows;
}

/** Background work launches no app, so it waits for the user to. */
export async function untilOpen({ host, signal }: ReadContext): Promise<boolean> {
  for (const end = Date.now() + LONGEST_WAIT_MS; Date.now() < end; ) {
    await sleep(PROBE_EVERY_MS, undefined, { signal });
    if (await host.isRunning('Mail')) return true;
  }
  return false;
}
