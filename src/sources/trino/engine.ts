// A table or a query on a Trino cluster, as a source.
import { CookieJar } from "tough-cookie";
import type { Control } from "../../counts/query/control.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { ReadingSettings } from "../../spec/options.js";
import { identifier, TRINO } from "../sql/dialect.js";
import { asText } from "../sql/expressions.js";
import { type SqlColumn, TEXT } from "../sql/relation.js";
import { type SqlSource, sqlSource } from "../sql/sql-source.js";
import { runStatement } from "./client.js";
import type { Cluster } from "./request.js";

const FORM = "trino://user@host:port/catalog/schema/table, or trinos://… for TLS";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

const fitsHeader = (text: string) => /^[ -~]+$/.test(text);

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new InputError("The address holds a % that starts no escape. Write the sign itself as %25.");
  }
}

/** The address is never quoted in a message, since a user may have put a secret in it. */
function parseAddress(address: string, env: NodeJS.ProcessEnv): { cluster: Cluster; names: string[] } {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url?.hostname || !/^trinos?:$/.test(url.protocol) || url.search || url.hash) {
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
  const user = decoded(url.username);
  if (!user && !token) throw new InputError(`Name the user in the address: ${FORM}.`);
  if (user && !fitsHeader(user))
    throw new InputError(
      "Trino takes the user's name in a header, so it must be ASCII. Use TRINO_TOKEN alone.",
    );
  const names = url.pathname.split("/").filter(Boolean).map(decoded);
  const [catalog, schema] = names;
  const headers = {
    "X-Trino-Source": "fairbound",
    ...(user && { "X-Trino-User": user }),
    ...(catalog && fitsHeader(catalog) && { "X-Trino-Catalog": catalog }),
    ...(schema && fitsHeader(schema) && { "X-Trino-Schema": schema }),
    ...(password && { Authorization: `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` }),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const origin = `${secure ? "https" : "http"}://${url.hostname}:${url.port || (secure ? 443 : 8080)}`;
  return { cluster: { origin, headers, cookies: new CookieJar() }, names };
}

/** A decimal of this many digits casts to the same double that its text would give. */
const EXACT_DIGITS = 15;

/** Reads a column so that its values have the text that they would have in a file. Trino's own cast writes the double 1 as 1.0E0. */
function columnOf(name: string, type: string, sql: string): SqlColumn {
  if (/^(VAR)?CHAR/.test(type)) return { name, type: TEXT };
  if (Number(/^DECIMAL\((\d+)/.exec(type)?.[1]) <= EXACT_DIGITS)
    return { name, type, read: { text: sql, number: `CAST(${sql} AS DOUBLE)` } };
  if (type !== "DOUBLE" && type !== "REAL") return { name, type };
  const whole = `WHEN ${sql} = floor(${sql}) AND abs(${sql}) < 1e15 THEN ${asText(`CAST(${sql} AS BIGINT)`)} || '.0'`;
  const text = `CASE ${whole} WHEN ${sql} IS NOT NULL THEN format('%s', ${sql}) END`;
  // Widening would make the REAL 0.7 into 0.699999988, which falls short of a threshold of 0.7.
  return { name, type, read: { text, number: type === "REAL" ? `CAST(${text} AS DOUBLE)` : sql } };
}

export async function openTrino(
  address: string,
  reading: ReadingSettings,
  control: Control,
): Promise<SqlSource> {
  const { cluster, names } = parseAddress(address, process.env);
  const query = reading.query?.replace(/[;\s]+$/, "");
  if (query === undefined ? names.length !== 3 : names.length > 2) {
    throw new InputError(msg`Name either a table, as ${FORM}, or a --query with no table in the address.`);
  }
  // The line break ends any comment on the query's last line.
  const from = query === undefined ? names.map(identifier).join(".") : `(${query}\n)`;
  const described = await runStatement(cluster, `SELECT * FROM ${from} AS r LIMIT 0`, control);
  const columns = described.columns.map(({ name, type }, index) =>
    columnOf(name, type.toUpperCase(), `c${index}`),
  );
  // CHAR columns are cast, since Trino pads any text that is compared with a CHAR.
  const fields = columns.map(
    ({ type }, index) => `${type === TEXT ? asText(`c${index}`) : `c${index}`} AS c${index}`,
  );
  const sql = `SELECT ${fields.join(", ")} FROM ${from} AS r(${columns.map((_, index) => `c${index}`).join(", ")})`;
  return sqlSource(
    { dialect: TRINO, query: async (statement) => (await runStatement(cluster, statement, control)).rows },
    {
      columns,
      sql,
      withoutBlankRows: sql,
      isLarge: true,
      delimiter: null,
      malformed: 0,
      inputs: [{ name: address, bytes: null }],
      warnings: [],
    },
    reading,
  );
}
