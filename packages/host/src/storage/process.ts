export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    // Not ours, if it exists at all.
    return false;
  }
}
