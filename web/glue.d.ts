// What the build generates from `bindings/wasm/src/lib.rs`, for checking the package without it.
declare module '*/glue.js' {
  export default function start(source: { module_or_path: BufferSource }): Promise<unknown>;
  export function call(name: string, options: string[], body: Uint8Array): Uint8Array<ArrayBuffer>;
  export function solveMany(grids: Uint8Array, first: boolean, seconds: number): Uint8Array;
  export function __wbg_reset_state(): void;
}
