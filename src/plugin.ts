/** `bite/plugin`: the one entry point of a third-party plugin. */
export * from '@bite/host';
export * from '@bite/kit/cursor';
export * from '@bite/kit/dates';
export * from '@bite/kit/fold';
export * from '@bite/kit/reconcile';
