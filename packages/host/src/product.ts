import type { Plugin } from './api/plugin.ts';
import type { Sandbox } from './bridge/contract.ts';

/** What the composition root hands to the host, which itself knows no app. */
export interface Product {
  version: string;
  /** The installed package's folder. */
  root: URL;
  plugins: readonly Plugin[];
  loadSandbox(): Promise<Sandbox>;
}
