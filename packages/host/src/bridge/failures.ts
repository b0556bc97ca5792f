import { BiteError, type ErrorCode } from '../api/errors.ts';
import type { Failure } from './protocol.ts';

export const REINSTALL = 'Run `bite install-helper`.';

const AUTOMATION_PANE = 'x-apple.systempreferences:com.apple.preference.security?Privacy_Automation';

interface Meaning {
  code: ErrorCode;
  message: string;
  fix?: string;
  /** The app may have acted before it fell silent. */
  outcomeUnknown?: boolean;
}

/** Apple's messages are localised, so only the number tells what went wrong. */
function appleEventMeaning(number: number | undefined, app: string): Meaning | undefined {
  switch (number) {
    case -1743:
      return {
        code: 'permission_denied',
        message: `macOS does not let bite control ${app}.`,
        fix: `Turn on ${app} for bite-helper in System Settings > Privacy & Security > Automation: open "${AUTOMATION_PANE}"`,
      };
    case -1744:
      return {
        code: 'permission_denied',
        message: `macOS has not yet asked whether bite may control ${app}.`,
        fix: 'Run `bite doctor --probe` in a terminal, and allow it.',
      };
    case -600:
      return { code: 'app_not_running', message: `${app} is not running.`, fix: `Open ${app}, then try again.` };
    case -609:
      return {
        code: 'app_not_running',
        message: `${app} quit before it answered.`,
        fix: `Open ${app} again.`,
        outcomeUnknown: true,
      };
    case -1712:
      return {
        code: 'timeout',
        message: `${app} did not answer in time.`,
        fix: `See whether ${app} is busy or is showing a dialog.`,
        outcomeUnknown: true,
      };
    case -1719:
    case -1728:
      return { code: 'not_found', message: `${app} has no such item.` };
    case -10814:
      return { code: 'app_missing', message: `${app} is not installed.`, fix: `Install ${app}.` };
    default:
      return undefined;
  }
}

/** What a helper or a script reported, as an error for the caller. */
export function toError(failure: Failure, scriptedApp?: string): BiteError {
  const app = scriptedApp ?? failure.app ?? 'The app';
  const meaning = appleEventMeaning(failure.number, app);
  if (meaning) return new BiteError(meaning.code, meaning.message, { ...meaning, cause: failure });
  if (failure.number !== undefined) {
    return new BiteError('app_error', `${app} reported error ${failure.number}: ${failure.message}`, {
      fix: failure.fix,
    });
  }
  return new BiteError(failure.code ?? 'internal', failure.message, {
    fix: failure.fix,
    outcomeUnknown: failure.code === 'timeout',
  });
}

/** The helper got the request, and what came back says nothing of what it did. */
export const badReply = (message: string): BiteError =>
  new BiteError('protocol_error', message, { fix: 'Run `bite doctor`.', outcomeUnknown: true });

export const withOutcome = (error: BiteError, outcomeUnknown: boolean): BiteError =>
  error.outcomeUnknown === outcomeUnknown
    ? error
    : new BiteError(error.code, error.message, { fix: error.fix, cause: error.cause, outcomeUnknown });
