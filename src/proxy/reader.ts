import type { Counts, Table } from "../counts/table.js";
import type { Reader } from "../fairness/reader.js";
import type { Spec } from "../spec/audit-spec.js";
import type { Notice } from "../spec/notice.js";
import type { ProxyDetail } from "./detail.js";

export interface ProxyReader extends Reader<{ readonly proxy?: ProxyDetail }> {
  notices(): { readonly warnings: readonly Notice[]; readonly assumptions: readonly Notice[] };
}

export function proxyReader(_table: Table, _counts: Counts, _spec: Spec): ProxyReader {
  throw new Error("Proxies are not built yet");
}
