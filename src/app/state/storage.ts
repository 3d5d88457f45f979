// What the page keeps in the browser. A browser may refuse to keep anything, and the page then works from memory.
import { useEffect, useMemo, useState } from "preact/hooks";

type Shelf = "sessionStorage" | "localStorage";

/** What could not be stored. It lasts until the page is closed or reloaded. */
const unstored = new Map<string, string | null>();

function read(shelf: Shelf, key: string): unknown {
  try {
    return JSON.parse((unstored.has(key) ? unstored.get(key) : window[shelf].getItem(key)) ?? "null");
  } catch {
    return null;
  }
}

function write(shelf: Shelf, key: string, value: unknown): void {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) window[shelf].removeItem(key);
    else window[shelf].setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

/** A stored value, which follows changes that other tabs make. Null is none, and setting it erases the value. */
export function useStored<T>(shelf: Shelf, key: string | null) {
  const [changes, setChanges] = useState(0);
  const changed = () => setChanges((count) => count + 1);
  useEffect(() => {
    addEventListener("storage", changed);
    return () => removeEventListener("storage", changed);
  }, []);
  const current = () => (key === null ? null : (read(shelf, key) as T | null));
  return {
    value: useMemo(current, [key, changes]),
    isLost: key !== null && Boolean(unstored.get(key)),
    update(change: (value: T | null) => T | null) {
      if (key !== null) write(shelf, key, change(current()));
      changed();
    },
  };
}

function keysInBrowser(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export const storedKeys = (prefix: string) =>
  [...new Set([...keysInBrowser(), ...unstored.keys()])].filter(
    (key) => key.startsWith(prefix) && unstored.get(key) !== null,
  );

export const storedValues = <T>(prefix: string) =>
  storedKeys(prefix).flatMap((key) => {
    const value = read("localStorage", key) as T | null;
    return value === null ? [] : [[key, value] as const];
  });

export function eraseStored(prefix: string): void {
  for (const key of storedKeys(prefix)) write("localStorage", key, null);
  dispatchEvent(new StorageEvent("storage"));
}
