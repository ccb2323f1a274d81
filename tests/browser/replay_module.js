// Runs a game's replay.wasm under Node, which needs no page for verifying.

/** Gives what the module reports of the recording. */
export async function verifyInWasm(moduleBytes, recording) {
  const module = await WebAssembly.compile(moduleBytes);
  const imports = {};
  for (const each of WebAssembly.Module.imports(module)) {
    imports[each.module] ??= {};
    imports[each.module][each.name] = () => 0;
  }
  const facts = {};
  const bytes = (pointer, size) => new Uint8Array(wasm.memory.buffer, pointer, size);
  const text = (pointer, size = bytes(pointer).indexOf(0)) =>
    Buffer.from(bytes(pointer, size)).toString();
  imports.page.report_text = (name, pointer, size) => {
    facts[text(name)] = text(pointer, size);
  };
  const { exports: wasm } = await WebAssembly.instantiate(module, imports);
  wasm._initialize();
  bytes(wasm.make_space(recording.length), recording.length).set(recording);
  if (wasm.open_recording()) wasm.verify();
  return facts;
}
