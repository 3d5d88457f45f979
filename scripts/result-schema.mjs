// The JSON Schema of every command's result, read from the types by the compiler.
import { resolve } from "node:path";
import { API, SymbolFlags, TypeFlags } from "typescript/sync";

/** Each of these exports the types of results, under names that end in "Result". */
const MODULES = ["src/index.ts", "src/report/commands/demo-tweets.ts", "src/report/commands/demo-groups.ts"];
const PARTS_OF_RESULTS = ["CriterionResult", "GroupResult"];

const PRIMITIVES = [
  [TypeFlags.String | TypeFlags.TemplateLiteral, "string"],
  [TypeFlags.Number, "number"],
  [TypeFlags.Boolean, "boolean"],
  [TypeFlags.Null, "null"],
];
const SPEC = { type: "object", description: "The options in effect. spec.schema.json describes an audit's." };

const referenceTo = (name) => ({ $ref: `#/$defs/${name}` });
const byKey = (entries) => Object.fromEntries(entries.toSorted(([one], [other]) => (one < other ? -1 : 1)));

/** Turns types into schemas, and keeps one definition for each type that has a name. */
function schemaWriter(checker) {
  const definitions = new Map();

  function described(schema, symbol) {
    const description = checker.getDocumentationCommentOfSymbol(symbol).replace(/\s+/g, " ").trim();
    return description ? { description, ...schema } : schema;
  }

  function unionOf(members) {
    const isBoolean = members.filter((member) => member.isBooleanLiteralType()).length === 2;
    const schemas = members.map((member) =>
      isBoolean && member.isBooleanLiteralType() ? { type: "boolean" } : schemaOf(member),
    );
    const values = schemas.flatMap((schema) => ("const" in schema ? [schema.const] : []));
    const others = new Map(
      schemas.filter((schema) => !("const" in schema)).map((one) => [JSON.stringify(one), one]),
    );
    const choices = [...(values.length > 0 ? [{ enum: values.sort() }] : []), ...others.values()];
    if (choices.length === 1) return choices[0];
    const arePrimitive = choices.every((choice) => Object.keys(choice).join() === "type");
    return arePrimitive ? { type: choices.map(({ type }) => type) } : { anyOf: choices };
  }

  function objectOf(type) {
    const fields = type.getProperties();
    const properties = fields.map((field) => [
      field.name,
      field.name === "spec" ? SPEC : described(schemaOf(checker.getTypeOfSymbol(field)), field),
    ]);
    const required = fields.filter(({ flags }) => !(flags & SymbolFlags.Optional)).map(({ name }) => name);
    const anyKey = type.getStringIndexType();
    return {
      type: "object",
      ...(fields.length > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
      ...(anyKey && { additionalProperties: schemaOf(anyKey) }),
    };
  }

  function bodyOf(type) {
    const [, primitive] = PRIMITIVES.find(([flags]) => type.flags & flags) ?? [];
    if (primitive) return { type: primitive };
    if (type.isLiteralType()) return { const: type.value };
    if (type.isUnionType()) {
      const members = type.getTypes().filter(({ flags }) => !(flags & TypeFlags.Undefined));
      const core = type.getNonNullableType();
      if (core.id === type.id) return unionOf(members);
      // The compiler flattens `Estimate | null`, which would lose the name.
      return unionOf([core, ...members.filter(({ flags }) => flags & TypeFlags.Null)]);
    }
    if (checker.isTupleType(type)) {
      const items = checker.getTypeArguments(type);
      return { type: "array", items: unionOf(items), minItems: type.getTarget().minLength };
    }
    if (checker.isArrayType(type))
      return { type: "array", items: schemaOf(checker.getTypeArguments(type)[0]) };
    if (type.isObjectType() || type.isIntersectionType()) return objectOf(type);
    throw new Error(`A result holds ${checker.typeToString(type)}, which has no JSON Schema.`);
  }

  function schemaOf(type) {
    const isPlainInterface = type.isClassOrInterface() && !checker.isArrayType(type);
    const alias = type.getAliasTypeArguments().length === 0 ? type.getAliasSymbol() : undefined;
    const symbol = isPlainInterface ? type.getSymbol() : alias;
    if (!symbol) return bodyOf(type);
    if (!definitions.has(symbol.name)) {
      const definition = { id: type.id };
      definitions.set(symbol.name, definition);
      definition.schema = described(bodyOf(type), symbol);
    }
    // Types that are not exported may share a name.
    return definitions.get(symbol.name).id === type.id ? referenceTo(symbol.name) : bodyOf(type);
  }

  return { schemaOf, definitions };
}

export function resultSchema() {
  const api = new API({ cwd: resolve(".") });
  try {
    const config = resolve("tsconfig.json");
    const { program, checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);
    const exportsOf = (path) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(resolve(path))));
    const results = [
      ...MODULES.flatMap(exportsOf).filter(
        ({ name }) => name.endsWith("Result") && !PARTS_OF_RESULTS.includes(name),
      ),
      ...exportsOf("src/spec/input-error.ts").filter(({ name }) => name === "ErrorLine"),
    ];
    const { schemaOf, definitions } = schemaWriter(checker);
    const anyOf = results
      .toSorted((one, other) => (one.name < other.name ? -1 : 1))
      .map((symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
      .map((symbol) => schemaOf(checker.getDeclaredTypeOfSymbol(symbol)));
    return {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      title: "What a fairbound command prints with --format json",
      description:
        "For one command, use its definition, such as #/$defs/AuditResult. Later versions may add fields, so others are allowed.",
      anyOf,
      $defs: byKey([...definitions].map(([name, { schema }]) => [name, schema])),
    };
  } finally {
    api.close();
  }
}

/** JSON with a line for each field of each definition, so that a change to a type is a small diff. */
export function schemaText(value, depth = 0) {
  if (depth > 3 || typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
  const indent = "  ".repeat(depth);
  const lines = Object.entries(value).map(
    ([key, inner]) => `${indent}  ${JSON.stringify(key)}: ${schemaText(inner, depth + 1)}`,
  );
  return `{\n${lines.join(",\n")}\n${indent}}${depth === 0 ? "\n" : ""}`;
}
