// Handing the core's readers a file and those that it names.

import * as expect from "./expect.js";
import { Folder } from "./generated/core.js";
import { list, locate, nameOf, read } from "./host.js";
import { checkReady } from "./wasm.js";

/** The content of files, by their paths. */
export type Files = Readonly<Record<string, string | Uint8Array | ArrayBuffer>>;

/** Turns a path that the core gives back into one that the caller can load. */
export type Resolver = (path: string) => string;

/** Runs one of the core's readers on the file at `path`. */
type Reader<T> = (folder: Folder, path: string, resolve: Resolver) => T;

export function readGiven<T>(path: string, files: Files, reader: Reader<T>): T {
  checkReady();
  const folder = new Folder(true);
  try {
    for (const [name, content] of Object.entries(expect.object(files, "files"))) {
      const bytes = typeof content === "string" ? new TextEncoder().encode(expect.text(content, name)) : expect.bytes(content, name);
      folder.insert(expect.text(name, "the path"), bytes);
    }
    return reader(folder, expect.text(path, "the path"), (found) => found);
  } finally {
    folder.free();
  }
}

function pathOf(url: URL): string {
  // A data: or blob: URL has no name and no neighbours.
  if (!url.pathname.startsWith("/")) return url.protocol.slice(0, -1);
  try {
    return url.pathname.replace(/(%[\da-f]{2})+/gi, (escaped) => decodeURIComponent(escaped));
  } catch {
    return expect.refuse("the path", "a URL with its escapes in UTF-8", url.href);
  }
}

/** Only the path changes, so a level cannot send a request to another host. */
function beside(first: URL, path: string): URL {
  const url = new URL(first);
  Object.assign(url, { pathname: path.replaceAll("%", "%25"), search: "", hash: "" });
  return url;
}

/** A name is a path, as in a level's file, so `#`, `?` and `%` are part of it. */
function extraFile(first: URL, name: string): URL {
  const escaped = name.replace(/[#?%]/g, encodeURIComponent);
  if (!URL.canParse(escaped, first)) expect.refuse("an extra file", "a path from the level's folder", name);
  return beside(first, pathOf(new URL(escaped, first)));
}

/** Tries the reader, fetches what it asked for and lacked, and tries again until it lacks nothing new. */
export async function readFetched<T>(place: string | URL, extras: string[], reader: Reader<T>): Promise<T> {
  checkReady();
  const first = locate(place);
  const hasNeighbours = first.pathname.startsWith("/");
  const folder = new Folder(!hasNeighbours);
  const contents = new Map<string, Uint8Array | undefined>();
  const fetchAll = async (wanted: URL[]): Promise<void> => {
    const fresh = wanted.filter((url) => !contents.has(pathOf(url)));
    await Promise.all(fresh.map(async (url) => contents.set(pathOf(url), await read(url))));
    for (const path of fresh.map(pathOf)) {
      const content = contents.get(path);
      if (content) folder.insert(path, content);
    }
  };
  try {
    await fetchAll([first, ...extras.map((name) => extraFile(first, name))]);
    for (;;) {
      try {
        return reader(folder, pathOf(first), (path) => (hasNeighbours ? nameOf(beside(first, path)) : path));
      } catch (error) {
        const [files, folders] = [folder.take_wanted(), folder.take_wanted_listings()];
        if (files.length + folders.length === 0) throw error;
        await fetchAll(files.map((path) => beside(first, path)));
        for (const path of folders) folder.insert_listing(path, await list(beside(first, path)));
      }
    }
  } finally {
    folder.free();
  }
}
