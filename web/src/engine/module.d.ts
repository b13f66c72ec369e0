// The build points this name at Emscripten's loader.
declare module "gridpaths-module" {
  const create: import("./engine").ModuleFactory;
  export default create;
}
