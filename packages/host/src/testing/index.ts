export * from './hiding.ts';
export * from './test-bite.ts';
