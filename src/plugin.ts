/** `bite/plugin`: the one entry point of a third-party plugin. */
export * from '@bite/host';
export * from '@bite/kit/cursor';
export * from '@bite/kit/dates';
export * from '@bite/kit/fold';
export * from '@bite/kit/reconcile';
export type { Mac, SandboxApp, ScriptableApp, ScriptClass, Simulation } from '@bite/sandbox/app';
export { appleEventError, handle, twin } from '@bite/sandbox/app';
