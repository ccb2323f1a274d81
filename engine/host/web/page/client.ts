import type { Loudspeaker } from "./audio";
import {
  CONNECTING,
  Connection,
  type ConnectionExports,
  RECONNECTING,
  type Stay,
} from "./connection";
import { glImports } from "./gl";
import { type Devices, GamepadReader, listen } from "./input";
import { platformImports } from "./platform";
import { Relief } from "./relief";
import { QUALITIES, settings } from "./settings";
import { askText, fetchTextField } from "./text_entry";
import { download, instantiate } from "./wasm";

interface ClientExports extends ConnectionExports, Devices {
  open_graphics(): number;
  join(nameSize: number, touchScreen: boolean, local: boolean): void;
  set_up_overlay(shown: boolean, sliders: boolean): void;
  reads_text(): number;
  close_field(size: number): void;
  draw(width: number, height: number, density: number, reducedMotion: boolean): void;
}

export interface ClientOptions {
  canvas: HTMLCanvasElement;
  gl: WebGL2RenderingContext;
  speaker: Loudspeaker;
  /** The most pixels to draw for one CSS pixel. */
  maxDensity: number;
  /** Whether it is shown from the start, and has sliders that make the link worse. */
  overlay: { shown: boolean; sliders: boolean };
  /** Told on each frame. The reason is the server's, and may be empty. */
  onReconnecting(reconnecting: boolean, reason: string): void;
}

const MAX_CANVAS_SIDE = 4096;

/** Runs client.wasm: a connection, with the player's devices, that draws on the display's frames. */
export class Client extends Connection<ClientExports> {
  private readonly gamepads = new GamepadReader();
  private readonly relief = new Relief();

  private constructor(private readonly options: ClientOptions) {
    super();
  }

  static async load(options: ClientOptions): Promise<Client> {
    const client = new Client(options);
    const { memory } = client;
    client.wasm = await instantiate<ClientExports>(await download("client.wasm"), memory, {
      gl: glImports(options.gl, memory),
      page: {
        ...client.imports(),
        ...platformImports(memory, options.speaker),
        ask_text: (pointer: number, size: number, maxBytes: number) => {
          const signal = client.stay?.over.signal;
          if (!signal) return;
          void askText(memory.text(pointer, size), maxBytes, signal).then((line) => {
            if (!signal.aborted)
              client.wasm.close_field(memory.post(new TextEncoder().encode(line)));
          });
        },
      },
    });
    return client;
  }

  /** False if the graphics driver cannot draw the game. */
  openGraphics(): boolean {
    const { canvas, gl } = this.options;
    canvas.addEventListener("webglcontextrestored", () => this.wasm.open_graphics());
    return this.wasm.open_graphics() !== 0 || gl.isContextLost();
  }

  protected join(stay: Stay, nameSize: number): void {
    const local = stay.link.transport === "local";
    this.wasm.join(nameSize, matchMedia("(pointer: coarse)").matches, local);
    this.wasm.set_up_overlay(this.options.overlay.shown, this.options.overlay.sliders && !local);
    listen(this.options.canvas, this.wasm, stay.over.signal);
    this.animate(stay);
  }

  protected override update(stay: Stay): void {
    this.gamepads.poll(this.wasm);
    super.update(stay);
    if (this.wasm.reads_text()) void fetchTextField();
  }

  private animate(stay: Stay): void {
    requestAnimationFrame(() => {
      if (stay.over.signal.aborted) return;
      const status = this.wasm.status();
      this.options.onReconnecting(status === RECONNECTING, stay.farewell.text);
      if (status !== CONNECTING) this.draw();
      this.animate(stay);
    });
  }

  private draw(): void {
    const { canvas, maxDensity } = this.options;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0 || height === 0) return;
    const [most, share] = QUALITIES[settings.quality];
    const wanted = Math.min(
      devicePixelRatio * share,
      most,
      maxDensity,
      MAX_CANVAS_SIDE / Math.max(width, height),
    );
    const density = this.relief.density(wanted, performance.now());
    const [columns, rows] = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== columns) canvas.width = columns;
    if (canvas.height !== rows) canvas.height = rows;
    this.wasm.draw(columns / density, rows / density, density, !settings.shake);
  }
}
