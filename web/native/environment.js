// Emscripten hides the environment from a program. The engine's tests read their scale from it.
/* global Module, ENV, process */
Module.preRun = [() => Object.assign(ENV, process.env)];
