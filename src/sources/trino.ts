// A table or a query on a Trino cluster, as a source.
import type { Control } from "../counts/control.js";
import { InputError } from "../spec/input-error.js";
import type { ReadingSettings } from "../spec/options.js";
import { identifier, TRINO } from "./dialect.js";
import { TEXT } from "./relation.js";
import { type SqlSource, sqlSource } from "./sql-source.js";
import { type Cluster, runStatement } from "./trino-client.js";

const FORM = "trino://user@host:port/catalog/schema/table, or trinos://… for TLS";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** The address is never quoted in a message, since a user may have put a secret in it. */
function parseAddress(address: string, env: NodeJS.ProcessEnv): { cluster: Cluster; names: string[] } {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (
    !url?.hostname ||
    !/^trinos?:$/.test(url.protocol) ||
    url.search ||
    url.hash ||
    /%(?![0-9a-f]{2})/i.test(address)
  ) {
    throw new InputError(`The only address that can be read is ${FORM}. Download anything else first.`);
  }
  if (url.password)
    throw new InputError("Take the password out of the address, and set TRINO_PASSWORD instead.");
  const { TRINO_PASSWORD: password, TRINO_TOKEN: token } = env;
  const secure = url.protocol === "trinos:" || url.port === "443";
  if ((password || token) && !secure && !LOOPBACK.includes(url.hostname)) {
    throw new InputError("A password or token is only sent over TLS. Use trinos:// in place of trino://.");
  }
  if (token && !/^[!-~]+$/.test(token))
    throw new InputError("TRINO_TOKEN holds a space or a line break. Set it to the token alone.");
  const user = decodeURIComponent(url.username);
  if (!user && !token) throw new InputError(`Name the user in the address: ${FORM}.`);
  const names = url.pathname.split("/").filter(Boolean).map(decodeURIComponent);
  const [catalog, schema] = names;
  const headers = {
    "X-Trino-Source": "fairbound",
    ...(user && { "X-Trino-User": user }),
    ...(catalog && { "X-Trino-Catalog": catalog }),
    ...(schema && /^[ -~]+$/.test(schema) && { "X-Trino-Schema": schema }),
    ...(password && { Authorization: `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` }),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const origin = `${secure ? "https" : "http"}://${url.hostname}:${url.port || (secure ? 443 : 8080)}`;
  return { cluster: { origin, headers }, names };
}

/** Trino writes a double as 1.0E0 and pads a CHAR, so these get the text that a file would hold. */
function portable(column: string, type: string): { sql: string; type: string } {
  if (/^(VARCHAR|CHAR)/.test(type)) return { sql: `CAST(${column} AS VARCHAR)`, type: TEXT };
  if (type !== "DOUBLE" && type !== "REAL") return { sql: column, type };
  return {
    sql: `IF(${column} IS NOT NULL, format('%s', ${type === "REAL" ? `CAST(CAST(${column} AS VARCHAR) AS DOUBLE)` : column}))`,
    type: "FLOAT",
  };
}

export async function openTrino(
  address: string,
  reading: ReadingSettings,
  control: Control,
): Promise<SqlSource> {
  const { cluster, names } = parseAddress(address, process.env);
  const query = reading.query?.replace(/[;\s]+$/, "");
  if (query === undefined ? names.length !== 3 : names.length > 2) {
    throw new InputError(`Name either a table, as ${FORM}, or a --query with no table in the address.`);
  }
  // The line break ends any comment on the query's last line.
  const from = query === undefined ? names.map(identifier).join(".") : `(${query}\n)`;
  const described = await runStatement(cluster, `SELECT * FROM ${from} AS r LIMIT 0`, control);
  const columns = described.columns.map(({ name, type }, index) => ({
    name,
    ...portable(`c${index}`, type.toUpperCase()),
  }));
  const fields = columns.map(({ sql }, index) => `${sql} AS c${index}`);
  const sql = `SELECT ${fields.join(", ")} FROM ${from} AS r(${columns.map((_, index) => `c${index}`).join(", ")})`;
  return sqlSource(
    { dialect: TRINO, query: async (statement) => (await runStatement(cluster, statement, control)).rows },
    {
      columns,
      sql,
      withoutBlankRows: sql,
      large: true,
      delimiter: null,
      malformed: 0,
      inputs: [{ name: address, bytes: null }],
      warnings: [],
    },
    reading,
  );
}
