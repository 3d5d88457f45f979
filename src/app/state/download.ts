/** A browser may still be reading the address just after the click. */
const KEEP_ADDRESS_MS = 60_000;

export function download(name: string, text: string, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
}

/** A file's name less its extension. */
export const stemOf = (name: string) => name.replace(/(\.\w+)?(\.gz)?$/, "");
