// This file becomes a separate chunk of the bundle, so DuckDB is loaded only when needed. Bundling its client saves 40 ms.
export { DuckDBInstance } from "@duckdb/node-api";
