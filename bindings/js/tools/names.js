// Writes ts/generated/names.ts, from what the WebAssembly says that the core's words are.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

await build({ entryPoints: ["ts/generated/core.js"], bundle: true, format: "esm", outfile: "core.mjs" });
const core = await import("../core.mjs");
core.initSync({ module: readFileSync("dist/surefoot.wasm") });
const names = core.names();

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
if (version !== names.version) throw new Error(`package.json has version ${version}, but Cargo.toml has ${names.version}`);

/** @type {(type: string, list: string, about: string, words: string[]) => string} */
const union = (type, list, about, words) => `
/** Every {@link ${type}}. */
export const ${list} = Object.freeze(${JSON.stringify(words)} as const);
/** ${about} */
export type ${type} = (typeof ${list})[number];
`;

writeFileSync("ts/generated/names.ts", `
/** The version of Surefoot. */
export const version: string = "${version}";

/** Each button's bit. Join them with \`|\`. */
export const Buttons = Object.freeze(${JSON.stringify(Object.fromEntries(names.buttons))});
/** The name of a button. */
export type Button = keyof typeof Buttons;
${union("EventKind", "eventKinds", "What sort of event it is.", names.events)}
${union("Preset", "presets", "A built-in tuning.", names.presets)}
${union("Role", "roles", "What a thing in a level is.", names.roles)}
${union("State", "states", "What a character is doing.", names.states)}
${union("Ability", "abilities", "A move that can be given and taken.", names.abilities)}
/** Each key of a tuning, with the type of its value. */
export interface TuningKeys {
${names.keys.map(([name, type, help]) => `  /** ${help} */\n  "${name}": ${type};`).join("\n")}
}
`);
