/** Equal for equal JSON values, and gives none of them away. `length` is in hex digits. */
export const digest = (value: unknown, length: number = 32): string =>
  // Loading this module would be a twentieth of every start.
  process.getBuiltinModule('node:crypto').hash('sha256', JSON.stringify(value)).slice(0, length);
