// Reading from the disk in Node, and from the network anywhere.

import { SurefootError } from "./error.js";
import * as expect from "./expect.js";

// Asked for at run time, so that a bundler sees no import of Node's modules.
const fs = globalThis.process?.getBuiltinModule?.("node:fs/promises");
const urls = globalThis.process?.getBuiltinModule?.("node:url");

/** Some hosts answer 403 for a file that they lack. */
const NOT_THERE = [403, 404, 410];

/** A string with no scheme is relative to the page or, in Node, is a path. */
export function locate(place: string | URL): URL {
  if (place instanceof URL) return place;
  const name = expect.text(place, "the path");
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  // One letter and a colon is a drive.
  if (urls && !/^[a-z][a-z\d+.-]+:/i.test(name)) return urls.pathToFileURL(name);
  return URL.canParse(name, page) ? new URL(name, page) : expect.refuse("the path", "a URL", name);
}

/** The opposite of {@link locate}. */
export function nameOf(url: URL): string {
  return urls && url.protocol === "file:" ? urls.fileURLToPath(url) : url.href;
}

/** A file's content, or nothing if there is no such file. */
export async function read(url: URL): Promise<Uint8Array | undefined> {
  try {
    if (fs && url.protocol === "file:") return (await fs.stat(url)).isFile() ? await fs.readFile(url) : undefined;
    const response = await fetch(url);
    // A development server answers with its page when it lacks a file.
    const isPage = response.ok && response.headers.get("content-type")?.startsWith("text/html");
    if (isPage || NOT_THERE.includes(response.status)) return undefined;
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    const { code, message } = cause as { code?: string; message: string };
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw Object.assign(new SurefootError(`${url.href}: cannot be read: ${message}`, "io", url.href), { cause });
  }
}

/** The names in a folder. A server does not tell them. */
export async function list(folder: URL): Promise<string[]> {
  return fs && folder.protocol === "file:" ? fs.readdir(folder).catch(() => []) : [];
}
