// Made at build time by scripts/generated.mjs.

declare module "generated:version" {
  const version: string;
  export default version;
}

declare module "generated:page-script" {
  const script: string;
  export default script;
}

declare module "generated:app-worker" {
  const script: string;
  export default script;
}

declare module "generated:app-examples" {
  /** The text of each example file, by its name. */
  const texts: Readonly<Record<string, string>>;
  export default texts;
}
