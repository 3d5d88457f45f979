// A chunk of its own, so that only work on files loads DuckDB. Bundled, its client starts 40 ms sooner.
export { DuckDBInstance } from "@duckdb/node-api";
