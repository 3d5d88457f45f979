// The least that any audit must do: start DuckDB, and count the rows by the same columns.
const { DuckDBInstance } = require("@duckdb/node-api");

async function count(path) {
  const connection = await (await DuckDBInstance.create()).connect();
  const result = await connection.runAndReadAll(
    `SELECT race, sex, said, label, count(*) FROM '${path}' GROUP BY ALL`,
  );
  console.log(result.getRows().join("\n"));
}
count(process.argv[2]);
