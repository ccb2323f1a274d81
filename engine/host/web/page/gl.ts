import type { Memory } from "./wasm";

/** OpenGL names objects by numbers. Those of a lost context are null, which WebGL ignores. */
class Names<T> {
  private readonly objects: (T | null)[] = [null];

  add(object: T | null): number {
    return this.objects.push(object) - 1;
  }

  get(name: number): T {
    return this.objects[name] as T;
  }
}

/** The OpenGL ES functions of `render/detail/gl.hpp`, over WebGL2. */
export function glImports(gl: WebGL2RenderingContext, memory: Memory): WebAssembly.ModuleImports {
  const buffers = new Names<WebGLBuffer>();
  const framebuffers = new Names<WebGLFramebuffer>();
  const programs = new Names<WebGLProgram>();
  const shaders = new Names<WebGLShader>();
  const textures = new Names<WebGLTexture>();
  const uniforms = new Names<WebGLUniformLocation>();
  const generate = (count: number, pointer: number, create: () => number) => {
    for (let i = 0; i < count; i++) memory.setWord(pointer + 4 * i, create());
  };

  const calls: Record<string, (...args: never[]) => unknown> = {
    glActiveTexture: gl.activeTexture.bind(gl),
    glAttachShader: (program: number, shader: number) =>
      gl.attachShader(programs.get(program), shaders.get(shader)),
    glBindBuffer: (target: number, buffer: number) => gl.bindBuffer(target, buffers.get(buffer)),
    glBindFramebuffer: (target: number, name: number) =>
      gl.bindFramebuffer(target, framebuffers.get(name)),
    glBindTexture: (target: number, name: number) => gl.bindTexture(target, textures.get(name)),
    glBlendEquation: gl.blendEquation.bind(gl),
    glBlendFunc: gl.blendFunc.bind(gl),
    glBufferData: (target: number, size: number, pointer: number, usage: number) =>
      gl.bufferData(target, memory.bytes(pointer, size), usage),
    glClear: gl.clear.bind(gl),
    glClearColor: gl.clearColor.bind(gl),
    glCompileShader: (shader: number) => gl.compileShader(shaders.get(shader)),
    glCreateProgram: () => programs.add(gl.createProgram()),
    glCreateShader: (type: number) => shaders.add(gl.createShader(type)),
    glDisable: gl.disable.bind(gl),
    glDrawElements: gl.drawElements.bind(gl),
    glEnable: gl.enable.bind(gl),
    glEnableVertexAttribArray: gl.enableVertexAttribArray.bind(gl),
    glFramebufferTexture2D: (
      target: number,
      slot: number,
      kind: number,
      name: number,
      level: number,
    ) => gl.framebufferTexture2D(target, slot, kind, textures.get(name), level),
    glGenBuffers: (count: number, pointer: number) =>
      generate(count, pointer, () => buffers.add(gl.createBuffer())),
    glGenFramebuffers: (count: number, pointer: number) =>
      generate(count, pointer, () => framebuffers.add(gl.createFramebuffer())),
    glGenTextures: (count: number, pointer: number) =>
      generate(count, pointer, () => textures.add(gl.createTexture())),
    glGetProgramiv: (program: number, parameter: number, pointer: number) =>
      memory.setWord(pointer, Number(gl.getProgramParameter(programs.get(program), parameter))),
    glGetUniformLocation: (program: number, name: number) =>
      uniforms.add(gl.getUniformLocation(programs.get(program), memory.text(name))),
    glLinkProgram: (program: number) => gl.linkProgram(programs.get(program)),
    glShaderSource: (shader: number, count: number, strings: number) => {
      let source = "";
      for (let i = 0; i < count; i++) source += memory.text(memory.word(strings + 4 * i));
      gl.shaderSource(shaders.get(shader), source);
    },
    glTexImage2D: (
      target: number,
      level: number,
      internalFormat: number,
      width: number,
      height: number,
      border: number,
      format: number,
      type: number,
    ) => gl.texImage2D(target, level, internalFormat, width, height, border, format, type, null),
    glTexParameteri: gl.texParameteri.bind(gl),
    glTexStorage2D: gl.texStorage2D.bind(gl),
    glTexSubImage2D: (
      target: number,
      level: number,
      x: number,
      y: number,
      width: number,
      height: number,
      format: number,
      type: number,
      pointer: number,
    ) => gl.texSubImage2D(target, level, x, y, width, height, format, type, memory.bytes(pointer)),
    glUniform1i: (name: number, value: number) => gl.uniform1i(uniforms.get(name), value),
    glUniform2f: (name: number, x: number, y: number) => gl.uniform2f(uniforms.get(name), x, y),
    glUniform4fv: (name: number, count: number, pointer: number) =>
      gl.uniform4fv(uniforms.get(name), memory.floats(pointer, 4 * count)),
    glUseProgram: (program: number) => gl.useProgram(programs.get(program)),
    glVertexAttribPointer: gl.vertexAttribPointer.bind(gl),
    glViewport: gl.viewport.bind(gl),
  };

  // A context may be lost halfway through the set-up, and WebGL throws when given a null shader.
  const guarded = Object.entries(calls).map(([name, call]) => [
    name,
    (...args: never[]) => (gl.isContextLost() ? 0 : call(...args)),
  ]);
  return Object.fromEntries(guarded);
}
