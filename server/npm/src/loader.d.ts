/** What Emscripten writes beside wgsld.wasm. The bundler is told where that is. */
declare module 'wgsld-loader' {
  export default function load<Exports>(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<Exports>;
}
