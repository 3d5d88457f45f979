// Made at build time by scripts/generated.mjs.

declare module "generated:version" {
  const version: string;
  export default version;
}

declare module "generated:page-script" {
  const script: string;
  export default script;
}
