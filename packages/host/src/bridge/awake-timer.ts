const TICK_MS = 1000;

/**
 * Like `setTimeout`, but time that the Mac spends asleep does not count: a tick that comes late is
 * still one tick. Returns the function that cancels it.
 */
export function afterAwake(ms: number, action: () => void): () => void {
  let timer: NodeJS.Timeout;
  const tick = (left: number): void => {
    timer = left > TICK_MS ? setTimeout(tick, TICK_MS, left - TICK_MS) : setTimeout(action, left);
  };
  tick(ms);
  return () => clearTimeout(timer);
}
