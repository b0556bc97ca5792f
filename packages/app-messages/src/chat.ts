import type { Place } from '@bite/host';

/** A conversation on one service. A person can have several: iMessage and SMS, a number and an address. */
export interface Chat extends Place {
  kind: 'chat';
  /** The name that a group was given. */
  title?: string;
  /** The other person's number or address. A group has none. */
  address?: string;
  members: readonly string[];
  service?: string;
}

export interface ChatFacts {
  id: string;
  title?: string | null;
  members: readonly string[];
  service?: string | null;
}

/** An id is `service;-;address`, or `service;+;token` for a group. From macOS 26 the service is `any`. */
const CHAT_ID = /^([^;]*);([-+]);(.+)$/s;
const SERVICES = ['any', 'iMessage', 'SMS', 'RCS'];
/** Texts that a filter sorted away come from, for example, `+15550100(smsfp)`. */
const FILTER_SUFFIX = /\((?:sms\w*|filtered)\)$/;

export const plainHandle = (handle: string): string => handle.replace(FILTER_SUFFIX, '');

/** It answers to its id on every service, so hiding an iMessage chat hides its SMS twin, also after an upgrade. */
export function toChat({ id, title, members, service }: ChatFacts): Chat {
  const [, prefix, style, identifier] = CHAT_ID.exec(id) ?? [];
  const address = style === '-' && identifier ? plainHandle(identifier) : undefined;
  const handles = [...new Set(members.map(plainHandle))];
  const otherIds = identifier ? SERVICES.map((name) => `${name};${style};${address ?? identifier}`) : [];
  return {
    kind: 'chat',
    id,
    name: title || address || id,
    aliases: address ? [address, ...otherIds] : otherIds,
    title: title || undefined,
    address,
    members: handles.length === 0 && address ? [address] : handles,
    service: service ?? (prefix === 'any' ? undefined : prefix),
  };
}
