import { rm } from "node:fs/promises";
import type { Control } from "../../counts/query/control.js";
import { InputError } from "../../spec/input-error.js";
import { runningQuery } from "../files/clean-up.js";
import type { TemporaryFolder } from "../files/temporary.js";
import { DUCKDB, literal } from "../sql/dialect.js";
import { type Engine, Overflow, UntidyText } from "../sql/relation.js";

/** A query ran out of memory, though it could spill to the disk. */
export class OutOfMemory extends InputError {}

export interface LocalEngine extends Engine {
  close(): void;
}

/** A query that needs more memory than this spills into the temporary folder. */
const MEMORY_MB = 512;
const MEMORY_MB_PER_THREAD = 64;
/** Each step of a query holds 2,048 rows of every column that it carries, in each thread, and cannot spill them. */
const MEMORY_MB_PER_COLUMN = 0.75;
const MOST_COLUMNS_IN_PARALLEL = 300;
const POLL_MS = 100;
/** Each thread holds a group of stored rows in memory, so a group of many columns has fewer rows. */
const ROW_GROUP_ROWS = 122_880;
const ROW_GROUP_FIELDS = 1_000_000;

export async function startDuckDb(
  folder: TemporaryFolder,
  threads: number,
  control: Control,
): Promise<LocalEngine> {
  const { DuckDBInstance } = await import("./client.js");
  const megabytes = MEMORY_MB + MEMORY_MB_PER_THREAD * threads;
  const settings = {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    temp_directory: folder.file(),
    memory_limit: `${megabytes}MB`,
  };
  const instance = await DuckDBInstance.create(":memory:", settings);
  const connection = await instance.connect();
  if (control.onProgress) {
    await connection.run(
      "SET enable_progress_bar = true; SET enable_progress_bar_print = false; SET progress_bar_time = 0",
    );
  }

  async function rowsOf(sql: string): Promise<unknown[][]> {
    const watch = setInterval(() => {
      if (control.signal?.aborted) connection.interrupt();
      else control.onProgress?.(Math.max(0, connection.progress.percentage) / 100);
    }, POLL_MS);
    try {
      // The client reads by columns several times faster than by rows.
      const columns = (await runningQuery("local", connection.runAndReadAll(sql))).getColumns();
      return columns[0]?.map((_, row) => columns.map((column) => column[row])) ?? [];
    } catch (error) {
      throw explained(error as Error);
    } finally {
      clearInterval(watch);
    }
  }

  async function query(sql: string): Promise<unknown[][]> {
    control.signal?.throwIfAborted();
    return rowsOf(sql).finally(() => control.signal?.throwIfAborted());
  }

  return {
    dialect: DUCKDB,
    query,
    // The rows go to a Parquet file, since a table would fill the memory before it spilled.
    async store(sql, columns) {
      const path = folder.file();
      const rows = Math.min(ROW_GROUP_ROWS, Math.ceil(ROW_GROUP_FIELDS / columns));
      const options = `COMPRESSION uncompressed, WRITE_BLOOM_FILTER false, DICTIONARY_SIZE_LIMIT 2048, ROW_GROUP_SIZE ${rows}`;
      await query(`COPY (${sql}) TO ${literal(path)} (FORMAT parquet, ${options})`).catch(async (error) => {
        await rm(path, { force: true });
        throw error;
      });
      return `SELECT * FROM read_parquet(${pathsSql([path])}, hive_partitioning = false)`;
    },
    async makeRoomFor(columns) {
      if (columns <= MOST_COLUMNS_IN_PARALLEL) return;
      await query("SET threads = 1");
      await query(`SET memory_limit = '${Math.ceil(megabytes + MEMORY_MB_PER_COLUMN * columns)}MB'`);
    },
    close() {
      connection.closeSync();
      instance.closeSync();
    },
  };
}

/** Turns DuckDB's errors into ones that callers handle. A fault in our own SQL stays as it is, and is reported as a bug. */
function explained(error: Error): Error {
  const { message } = error;
  const [first = ""] = message.split("\n");
  const cause = `Cannot read the data: ${first.replace(/^[\w ]+ Error: /, "")}`;
  const isOfCsv = /CSV Error|CSV Parser|CSV Reader|read_csv/.test(message);
  if (isOfCsv && /^(Invalid Input|Conversion|Not implemented) Error/.test(first))
    return new UntidyText(cause);
  if (/^Conversion Error.*out of range|^Out of Range Error/.test(first)) return new Overflow(first);
  if (first.startsWith("Out of Memory")) {
    return new OutOfMemory(
      "The columns hold too many different values to count. Is one of them an id or free text?",
    );
  }
  if (/^(Parser|Binder|Catalog|INTERNAL) Error/.test(first)) return error;
  return new InputError(cause);
}

/** DuckDB reads every path as a pattern, so that `d[1].csv` would open `d1.csv`. */
export function pathsSql(paths: readonly string[]): string {
  return `[${paths.map((path) => literal(path.replace(/[[*?]/g, "[$&]"))).join(", ")}]`;
}
