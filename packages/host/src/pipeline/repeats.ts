import { digest } from '../api/digest.ts';
import { BiteError } from '../api/errors.ts';
import type { Change } from '../api/hooks.ts';
import type { Fields, WriteTool } from '../api/tool.ts';
import { isAlive } from '../storage/process.ts';
import { fromColumn, type State, toColumn } from '../storage/state.ts';

const KEY_LASTS_MS = 7 * 86_400_000;
const UNKNOWN_SEND_BLOCKS_MS = 3_600_000;

interface Row {
  request: string;
  state: 'in_flight' | 'done' | 'unknown';
  pid: number;
  result: string | null;
}

export const howToCheck = (tool: WriteTool): string =>
  `Check ${tool.checkWith ? `with ${tool.checkWith}` : 'in the app'} whether it happened before you try again.`;

/** A record, made before a write, that keeps that write from happening twice. */
export class Attempt {
  readonly #state: State;
  readonly #tool: WriteTool;
  readonly #key: string;
  readonly #request: string;
  /** Made by a caller's key, rather than by what is being sent. */
  readonly #keyed: boolean;

  private constructor(state: State, tool: WriteTool, key: unknown, request: unknown, keyed: boolean) {
    this.#state = state;
    this.#tool = tool;
    this.#key = digest([keyed, key]);
    this.#request = digest([tool.name, request]);
    this.#keyed = keyed;
  }

  static forKey(state: State, tool: WriteTool, key: string, request: unknown): Attempt {
    return new Attempt(state, tool, key, request, true);
  }

  static forSend(state: State, { tool, plan: { outgoing } }: Change): Attempt {
    const sent = [tool.name, outgoing?.recipients.toSorted(), outgoing?.subject, outgoing?.text, outgoing?.files];
    return new Attempt(state, tool, sent, sent, false);
  }

  /** The first result, if there was one. Throws where a repeat could double the write. */
  recall(): Fields | undefined {
    const since = Date.now() - (this.#keyed ? KEY_LASTS_MS : UNKNOWN_SEND_BLOCKS_MS);
    const row = this.#state.get<Row>('SELECT * FROM attempts WHERE key = ? AND made >= ?', this.#key, since);
    if (!row) return undefined;
    if (row.request !== this.#request) {
      throw new BiteError('idempotency_key_reused', 'This idempotency_key was used for a different call.', {
        fix: 'If that call already did this job, stop. Use a new key only to make or send a second one.',
      });
    }
    if (row.state === 'done') return { ...fromColumn<Fields>(row.result), repeated: true };
    if (row.state === 'in_flight' && isAlive(row.pid)) {
      throw new BiteError('idempotency_in_flight', 'The same call is still under way.', {
        fix: 'Wait for its result.',
      });
    }
    throw new BiteError('idempotency_unknown', 'The same call was made before, and its outcome is unknown.', {
      fix: `${howToCheck(this.#tool)} If it did not, call again with a new idempotency_key.`,
    });
  }

  /** Returns the first result instead, if another process has finished meanwhile. */
  begin({ plugin, plan }: Change, despiteEarlier: boolean = false): Fields | undefined {
    return this.#state.atomically(() => {
      const earlier = despiteEarlier ? undefined : this.recall();
      if (earlier) return earlier;
      const now = Date.now();
      this.#state.run('DELETE FROM attempts WHERE made < ?', now - KEY_LASTS_MS);
      this.#state.run(
        "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, 'in_flight', ?, NULL)",
        this.#key,
        now,
        plugin,
        toColumn(plan.places ?? []),
        this.#request,
        process.pid,
      );
      return undefined;
    });
  }

  succeeded(result: Fields, callerIsThere: boolean): void {
    if (!this.#keyed) return this.failed(!callerIsThere);
    // A row without places was purged while the write ran.
    const sql = "UPDATE attempts SET state = 'done', result = iif(places IS NULL, NULL, ?) WHERE key = ?";
    this.#state.run(sql, toColumn(result), this.#key);
  }

  failed(outcomeUnknown: boolean): void {
    const sql = outcomeUnknown
      ? "UPDATE attempts SET state = 'unknown' WHERE key = ?"
      : 'DELETE FROM attempts WHERE key = ?';
    this.#state.run(sql, this.#key);
  }
}
