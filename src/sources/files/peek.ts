import { open, stat } from "node:fs/promises";
import { HEAD_BYTES } from "../../reading/format.js";

export async function headOf(path: string, position = 0): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, position);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

export async function tailOf(path: string): Promise<Buffer> {
  return headOf(path, Math.max(0, (await stat(path)).size - HEAD_BYTES));
}
