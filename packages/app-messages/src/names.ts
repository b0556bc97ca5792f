import type { ReadContext } from '@bite/host';
import type { Chat } from './chat.ts';

const ME = 'Me';

/** What Contacts calls some numbers and addresses. Without Contacts, each stands for itself. */
export class Names {
  readonly #known: ReadonlyMap<string, string>;

  private constructor(known: ReadonlyMap<string, string> = new Map()) {
    this.#known = known;
  }

  static async lookUp(handles: Iterable<string | undefined>, context: ReadContext): Promise<Names> {
    const wanted = [...new Set(handles)].filter((handle) => handle !== undefined);
    return new Names(wanted.length > 0 ? await context.host.hooks.nameHandles.promise(wanted, context) : undefined);
  }

  of(handle: string): string {
    return this.#known.get(handle) ?? handle;
  }

  /** `Name <handle>`, or the handle alone. */
  inFull(handle: string): string {
    const name = this.#known.get(handle);
    return name ? `${name} <${handle}>` : handle;
  }

  ofSender({ fromMe, sender }: { fromMe: boolean; sender?: string }): string {
    return fromMe ? ME : sender ? this.of(sender) : 'Unknown';
  }

  /** As Messages shows it: the group's name, or else who is in it. */
  ofChat(chat: Chat): string {
    return chat.title ?? (chat.members.map((member) => this.of(member)).join(', ') || chat.name);
  }
}
