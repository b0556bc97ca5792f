import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, HELPER, type Recipe, SIGNING, STAND_INS } from './recipe.ts';
import type { Step } from './toolchain.ts';

const SWIFTC = ['swiftc', '-O', '-whole-module-optimization', '-swift-version', '5'] as const;
/** Each after those that it imports. */
const STAND_IN_MODULES = ['StandInState', 'AppKit', 'OSAKit', 'EventKit', 'Contacts'];

function forMac(compile: Step, name: string, folder: string): Step[] {
  // Its own name and identifier keep a plugin's grants apart from the shared helper's.
  const info = join(folder, 'Info.plist');
  writeFileSync(info, readFileSync(join(SIGNING, 'Info.plist'), 'utf8').replaceAll(HELPER, name));
  const embedInfo = ['-sectcreate', '__TEXT', '__info_plist', info].flatMap((word) => ['-Xlinker', word]);
  const target = `${process.arch === 'arm64' ? 'arm64' : 'x86_64'}-apple-macosx13.0`;
  const entitlements = join(SIGNING, 'Entitlements.plist');
  return [
    [...compile, '-target', target, ...embedInfo],
    ['codesign', '--force', '--sign', '-', '--options', 'runtime', '--entitlements', entitlements, join(folder, name)],
  ];
}

function onStandIns(compile: Step, folder: string): Step[] {
  const asLibrary = [...SWIFTC, '-parse-as-library', '-emit-module', '-c', '-I', folder] as const;
  const object = (module: string): string => join(folder, `${module}.o`);
  const library = (module: string): Step => [
    ...asLibrary,
    ...filesIn(join(STAND_INS, module)),
    '-module-name',
    module,
    '-o',
    object(module),
  ];
  return [...STAND_IN_MODULES.map(library), [...compile, '-I', folder, ...STAND_IN_MODULES.map(object)]];
}

/** Writes the generated inputs into an empty folder, and gives the commands that build `<folder>/<name>`. */
export function prepareBuild({ name, files, bridges, version }: Recipe, folder: string): Step[] {
  const main = join(folder, 'main.swift');
  writeFileSync(
    main,
    `try serve(version: "${version}", bridges: [${bridges.map((type) => `${type}()`).join(', ')}])\n`,
  );
  const compile: Step = [...SWIFTC, '-module-name', 'Helper', main, ...files, '-o', join(folder, name)];
  return process.platform === 'darwin' ? forMac(compile, name, folder) : onStandIns(compile, folder);
}
