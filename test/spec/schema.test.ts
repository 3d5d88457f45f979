import { expect, test } from "vitest";
import { AUDIT_OPTIONS } from "../../src/spec/commands/audit.js";
import { jsonSchemaOf } from "../../src/spec/schema.js";

test("the published JSON Schema is that of the options; after a change, `npm test -- -u` rewrites it", async () => {
  const schema = jsonSchemaOf(AUDIT_OPTIONS);
  expect(schema).toMatchObject({
    additionalProperties: false,
    properties: { minRatio: { exclusiveMinimum: 0, exclusiveMaximum: 1 } },
  });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../spec.schema.json");
});
