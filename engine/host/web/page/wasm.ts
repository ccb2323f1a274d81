// The page's side of the border that `wasm/page.hpp` describes.

/** What every module exports. Numbers named `pointer` are places in `memory`. */
export interface ModuleExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  inbox(): number;
  inbox_size(): number;
}

const decoder = new TextDecoder();

/** A module's memory. A view of it is valid only until the module is next called. */
export class Memory {
  private exports?: ModuleExports;

  attach(exports: ModuleExports): void {
    this.exports = exports;
  }

  private get module(): ModuleExports {
    if (!this.exports) throw new Error("The module is not loaded yet");
    return this.exports;
  }

  bytes(pointer: number, size?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.module.memory.buffer, pointer, size);
  }

  floats(pointer: number, count: number): Float32Array<ArrayBuffer> {
    return new Float32Array(this.module.memory.buffer, pointer, count);
  }

  word(pointer: number): number {
    return new DataView(this.module.memory.buffer).getUint32(pointer, true);
  }

  setWord(pointer: number, value: number): void {
    new DataView(this.module.memory.buffer).setUint32(pointer, value, true);
  }

  /** Without a size, up to the next zero byte. */
  text(pointer: number, size = this.bytes(pointer).indexOf(0)): string {
    return decoder.decode(this.bytes(pointer, size));
  }

  /** Puts as much as fits in the module's inbox, and says how much that was. */
  post(bytes: Uint8Array): number {
    const fitting = bytes.subarray(0, this.module.inbox_size());
    this.bytes(this.module.inbox()).set(fitting);
    return fitting.length;
  }
}

/** The engine makes no system calls. These let a game's author debug with printf and assert. */
function systemCalls(module: WebAssembly.Module, memory: Memory): WebAssembly.ModuleImports {
  const notSupported = 52;
  const calls: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) calls[name] = () => notSupported;
  calls.fd_write = (_file: number, parts: number, count: number, written: number) => {
    let text = "";
    let total = 0;
    for (let part = parts; part < parts + 8 * count; part += 8) {
      text += memory.text(memory.word(part), memory.word(part + 4));
      total += memory.word(part + 4);
    }
    console.log(text.trimEnd());
    memory.setWord(written, total);
    return 0;
  };
  return calls;
}

/** The ETag of each module that has been downloaded. */
export const tags = new Map<string, string | null>();

export async function download(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  tags.set(url, response.headers.get("ETag"));
  return WebAssembly.compile(await response.arrayBuffer());
}

export async function instantiate<Exports extends ModuleExports>(
  module: WebAssembly.Module,
  memory: Memory,
  imports: WebAssembly.Imports,
): Promise<Exports> {
  const instance = await WebAssembly.instantiate(module, {
    ...imports,
    wasi_snapshot_preview1: systemCalls(module, memory),
  });
  const exports = instance.exports as unknown as Exports;
  memory.attach(exports);
  exports._initialize();
  return exports;
}
