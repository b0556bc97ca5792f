import type { Effect, Plugin, Runtime } from '@bite/host';

/** The environment variable that carries a briefing. */
export const BRIEFING = 'BITE_SANDBOX_BRIEFING';

/** All that a fake helper needs to greet its host and route requests without loading an app. */
export interface Briefing {
  stateDir: string;
  libraryDir: string;
  /** Names the bite process, so that a `die-` fault fires once among all of its helpers. */
  host: string;
  /** `script` is the key of the method's script. */
  methods: { name: string; effect: Effect; app: string; script?: string }[];
  /** Every app, with its sandbox module if it is a third party's. */
  modules: Record<string, string | null>;
}

export const brief = ({ stateDir, libraryDir }: Runtime, plugins: readonly Plugin[]): Briefing => ({
  stateDir,
  libraryDir,
  host: `${process.pid}-${Math.round(performance.timeOrigin)}`,
  methods: plugins.flatMap(
    ({ name: app, bridge }) =>
      bridge?.methods.map(({ name, effect, script }) => ({ name, effect, app, script: script?.file.href })) ?? [],
  ),
  modules: Object.fromEntries(plugins.map(({ name, bridge }) => [name, bridge?.sandbox?.href ?? null])),
});
