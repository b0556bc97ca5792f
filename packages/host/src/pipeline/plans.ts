import type { Plan } from '../api/tool.ts';
import { fromColumn, type State, toColumn } from '../storage/state.ts';

export const CONFIRM_LASTS_MS = 3_600_000;
/** A stale preview is remembered without its content, so that a late confirm is not taken for a first call. */
const REMEMBERED_MS = 90 * 24 * CONFIRM_LASTS_MS;

export function storePlan(state: State, key: string, plugin: string, plan: Plan): void {
  const now = Date.now();
  state.atomically(() => {
    state.run('DELETE FROM plans WHERE made < ?', now - REMEMBERED_MS);
    state.run(
      'UPDATE plans SET plan = NULL, places = NULL WHERE made < ? AND plan IS NOT NULL',
      now - CONFIRM_LASTS_MS,
    );
    state.run(
      'INSERT OR REPLACE INTO plans VALUES (?, ?, ?, ?, ?)',
      key,
      now,
      plugin,
      toColumn(plan.places),
      toColumn(plan),
    );
  });
}

/** The plan last previewed under this key. It can be taken once. */
export function takePlan(state: State, key: string): Plan | 'stale' | undefined {
  return state.atomically(() => {
    const row = state.get<{ made: number; plan: string | null }>('SELECT made, plan FROM plans WHERE key = ?', key);
    if (!row) return undefined;
    const plan = Date.now() - row.made <= CONFIRM_LASTS_MS ? fromColumn<Plan>(row.plan) : undefined;
    if (plan) state.run('DELETE FROM plans WHERE key = ?', key);
    return plan ?? 'stale';
  });
}
