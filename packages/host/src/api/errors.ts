/** The codes that bite itself uses. A plugin may add its own. */
export type ErrorCode =
  | 'already_running'
  | 'ambiguous'
  | 'app_missing'
  | 'app_not_running'
  | 'app_unavailable'
  | 'cancelled'
  | 'cli_error'
  | 'config_error'
  | 'conflict'
  | 'declined'
  | 'fda_required'
  | 'helper_exited'
  | 'helper_exited_unsent'
  | 'helper_spawn_failed'
  | 'idempotency_in_flight'
  | 'idempotency_key_reused'
  | 'idempotency_unknown'
  | 'index_error'
  | 'index_ingest_failed'
  | 'index_lock_error'
  | 'index_unavailable'
  | 'internal'
  | 'invalid_params'
  | 'newer_format'
  | 'not_found'
  | 'permission_denied'
  | 'plugin_error'
  | 'protocol_error'
  | 'read_only'
  | 'send_disabled'
  | 'timeout'
  | 'too_large'
  | 'unknown_tool'
  | 'unsupported_platform'
  | (string & {});

/** As the system, SQLite and LanceDB put it. */
const FULL_DISK = /no space left on device|disk is full|disk I\/O error/i;

export interface ErrorReport {
  code: ErrorCode;
  message: string;
  fix?: string;
}

export interface ErrorDetails {
  /** What a person can do about it. */
  fix?: string | undefined;
  /** A write may have happened. The host adds how to check, and refuses a blind repeat. */
  outcomeUnknown?: boolean;
  cause?: unknown;
}

/** A failure that the caller is meant to read. Anything else that is thrown becomes `internal`. */
export class BiteError extends Error {
  override readonly name = 'BiteError';
  readonly code: ErrorCode;
  readonly fix: string | undefined;
  readonly outcomeUnknown: boolean;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.fix = details.fix;
    this.outcomeUnknown = details.outcomeUnknown ?? false;
  }

  static from(thrown: unknown): BiteError {
    if (thrown instanceof BiteError) return thrown;
    const message = thrown instanceof Error ? thrown.message : String(thrown);
    const fix = FULL_DISK.test(message) ? 'The disk may be full. Free some disk space, then try again.' : undefined;
    return new BiteError('internal', message, { fix, cause: thrown });
  }

  toJSON(): ErrorReport {
    return { code: this.code, message: this.message, ...(this.fix && { fix: this.fix }) };
  }
}
