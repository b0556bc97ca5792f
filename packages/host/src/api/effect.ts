/** What a tool or a bridge method does. Confirm, replay and the MCP hints all follow from it. */
export const EFFECTS = ['read', 'mark', 'create', 'update', 'send', 'destroy'] as const;
export type Effect = (typeof EFFECTS)[number];
export type WriteEffect = Exclude<Effect, 'read'>;

/** What a write touches. Read-only mode and a copied Library refuse `apple`. */
export type Changes = 'apple' | 'local';

/** Whether doing it twice is the same as doing it once, so that it may be replayed. */
export const isRepeatable = (effect: Effect): boolean => effect === 'read' || effect === 'mark';
