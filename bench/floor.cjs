// The least that any audit must do: start DuckDB, and count the rows by the same columns.
const { DuckDBInstance } = require("@duckdb/node-api");

async function count(path, columns = "race, sex, said, label") {
  const connection = await (await DuckDBInstance.create()).connect();
  const result = await connection.runAndReadAll(`SELECT ${columns}, count(*) FROM '${path}' GROUP BY ALL`);
  console.log(result.getRows().join("\n"));
}
count(...process.argv.slice(2));
