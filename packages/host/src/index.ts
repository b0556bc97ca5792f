/** The plugin API: all that a plugin, built in or not, gets from the host. */
export * as z from 'zod';
export * from './api/bridge.ts';
export * from './api/command.ts';
export type * from './api/context.ts';
export { dateInput } from './api/date-input.ts';
export * from './api/effect.ts';
export * from './api/errors.ts';
export type * from './api/hooks.ts';
export type * from './api/host.ts';
export * from './api/job.ts';
export * from './api/place.ts';
export * from './api/plugin.ts';
export type * from './api/source.ts';
export * from './api/system-zone.ts';
export * from './api/tool.ts';
export type { HostConfig } from './config/schema.ts';
export * from './storage/lock.ts';
export * from './storage/sqlite.ts';
