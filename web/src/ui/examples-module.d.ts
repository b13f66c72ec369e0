// The build makes this module: see tools/cookbook.ts.
declare module "gridpaths-examples" {
  const examples: {
    recipes: { section: string; title: string; line: string }[];
    /** In base64. */
    files: Record<string, string>;
  };
  export default examples;
}
