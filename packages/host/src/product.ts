import type { Plugin } from './api/plugin.ts';
import type { Sandbox } from './bridge/contract.ts';

/** What the composition root hands to the host, which itself knows no app. */
export interface Product {
  version: string;
  /** The installed package's folder. */
  root: URL;
  /** The build checks them, so that no start has to. */
  plugins: readonly Plugin[];
  loadSandbox(): Promise<Sandbox>;
}
