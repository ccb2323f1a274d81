import { Loudspeaker } from "../page/audio";
import { glImports } from "../page/gl";
import { platformImports } from "../page/platform";
import { download, instantiate, Memory, type ModuleExports } from "../page/wasm";
import type { RowName, WorldTable } from "../tools/world_tables";

interface ReplayExports extends ModuleExports {
  open_screen(): number;
  make_space(size: number): number;
  open_recording(): number;
  verify(): void;
  seek(tick: number): void;
  watch(player: number): void;
  mark(which: number, nameSize: number, id: bigint): void;
  draw_replay(width: number, height: number, density: number, ticks: number, dt: number): void;
  report_place(): void;
  list_tables(mostRows: number, id: bigint, otherId: bigint): void;
}

/** What `wasm/replay.cpp` reports. */
const NOTHING = {
  /** Why it is refused, or cannot be run. */
  problem: "",
  game: "",
  room: "",
  note: "",
  note_player: 0,
  note_tick: 0,
  first_tick: 0,
  last_tick: 0,
  tick_rate: 1,
  truncated: 0,
  /** Otherwise it has only key frames to show. */
  runs: 0,
  tick: 0,
  viewer: 0,
  ended: 0,
  /** Of `verify`. */
  fault: "",
  state_hash: "",
};
export type Facts = typeof NOTHING;

export interface Seat {
  player: number;
  name: string;
  bot: boolean;
}

const MOST_ROWS = 200;
const MOST_DENSITY = 2;

/** Runs replay.wasm. */
export class Theatre {
  facts: Facts = { ...NOTHING };
  seats: Seat[] = [];
  /** Without it there are only the tables. */
  hasPicture = false;
  private readonly memory = new Memory();
  private wasm!: ReplayExports;
  private listed: WorldTable[] = [];
  private marked: RowName[] = [];

  private constructor(private readonly canvas: HTMLCanvasElement) {}

  static async load(canvas: HTMLCanvasElement): Promise<Theatre> {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("A replay needs WebGL2, which this browser does not offer.");
    const theatre = new Theatre(canvas);
    const { memory } = theatre;
    theatre.wasm = await instantiate<ReplayExports>(await download("replay.wasm"), memory, {
      gl: glImports(gl, memory),
      page: { ...platformImports(memory, new Loudspeaker()), ...theatre.imports() },
    });
    const openScreen = () => {
      theatre.hasPicture = theatre.wasm.open_screen() !== 0;
    };
    // Without this, the browser would never restore the context.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", openScreen);
    openScreen();
    return theatre;
  }

  /** False if it is refused. */
  open(file: ArrayBuffer): boolean {
    this.facts = { ...NOTHING };
    this.marked = [];
    const pointer = this.wasm.make_space(file.byteLength) >>> 0;
    this.memory.bytes(pointer, file.byteLength).set(new Uint8Array(file));
    if (!this.wasm.open_recording()) return false;
    this.refresh();
    return true;
  }

  verify(): void {
    this.wasm.verify();
  }

  seek(tick: number): void {
    this.wasm.seek(tick);
    this.refresh();
  }

  watch(player: number): void {
    this.wasm.watch(player);
    this.refresh();
  }

  /** At most two. */
  mark(rows: RowName[]): void {
    this.marked = rows;
    for (const [i, { table, id }] of rows.entries()) {
      this.wasm.mark(i, this.memory.post(new TextEncoder().encode(table)), BigInt(id));
    }
  }

  /** Moves on by that many ticks, in `dt` seconds. */
  draw(ticks: number, dt: number): void {
    const { canvas } = this;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const columns = Math.max(Math.round(canvas.clientWidth * density), 1);
    const rows = Math.max(Math.round(canvas.clientHeight * density), 1);
    if (canvas.width !== columns) canvas.width = columns;
    if (canvas.height !== rows) canvas.height = rows;
    this.wasm.draw_replay(columns / density, rows / density, density, ticks, dt);
    this.refresh();
  }

  tables(): WorldTable[] {
    this.listed = [];
    const [id = 0n, otherId = 0n] = this.marked.map((row) => BigInt(row.id));
    this.wasm.list_tables(MOST_ROWS, id, otherId);
    return this.listed;
  }

  private refresh(): void {
    this.seats = [];
    this.wasm.report_place();
  }

  private imports(): WebAssembly.ModuleImports {
    const text = (pointer: number, size?: number) => this.memory.text(pointer, size);
    return {
      ask_text: () => {},
      report: (name: number, value: number) => {
        Object.assign(this.facts, { [text(name)]: value });
      },
      report_text: (name: number, pointer: number, size: number) => {
        Object.assign(this.facts, { [text(name)]: text(pointer, size) });
      },
      list_seat: (player: number, name: number, size: number, bot: number) =>
        this.seats.push({ player, name: text(name, size), bot: bot !== 0 }),
      list_table: (name: number, nameSize: number, size: number) =>
        this.listed.push({ name: text(name, nameSize), size, rows: [] }),
      list_row: (id: bigint, owner: number) =>
        this.listed.at(-1)?.rows.push({ id: String(BigInt.asUintN(64, id)), owner, fields: {} }),
      list_field: (name: number, nameSize: number, value: number, size: number) => {
        const fields = this.listed.at(-1)?.rows.at(-1)?.fields;
        if (fields) fields[text(name, nameSize)] = text(value, size);
      },
    };
  }
}
