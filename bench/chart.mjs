// Draws the cases that have peers as an SVG: CPU on the left, bandwidth on the right.
import { nameOf, rounded } from "./report.mjs";

const PANELS = [
  { left: 250, title: "Server CPU, ms a tick", figure: "cpuMsPerTick" },
  { left: 570, title: "Bits per visible entity", figure: "bitsPerVisibleEntity" },
];
const [WIDTH, TOP, LINE, GAP, LONGEST_BAR] = [890, 52, 20, 14, 250];

const text = (x, y, words, style = "") => `<text x="${x}" y="${y}" ${style}>${words}</text>`;

/** Each case has its own scale, from zero to its longest bar. */
function drawCase(name, engines, top) {
  const drawEngine = ([engine, figures], index) => {
    const y = top + index * LINE;
    const colour = engine === "tandem" ? "#0f9d84" : "#aab2bf";
    const bars = PANELS.map(({ left, figure }) => {
      const most = Math.max(...Object.values(engines).map((each) => each[figure]));
      const length = Math.ceil((LONGEST_BAR * figures[figure]) / most);
      const bar = `<rect x="${left}" y="${y - 12}" width="${length}" height="15" rx="2" fill="${colour}"/>`;
      return bar + text(left + length + 6, y, rounded(figures[figure]));
    });
    return text(PANELS[0].left - 10, y, nameOf(engine), 'text-anchor="end"') + bars.join("");
  };
  return [text(16, top, name, 'font-weight="bold"'), ...Object.entries(engines).map(drawEngine)];
}

export function chartOf(results) {
  const shapes = PANELS.map(({ left, title }) => text(left, 26, title, 'font-weight="bold"'));
  const cases = Object.entries(results);
  const compared = cases.filter(([, engines]) => engines.colyseus);
  let top = TOP;
  for (const [name, engines] of compared.length > 0 ? compared : cases) {
    shapes.push(...drawCase(name, engines, top));
    top += Object.keys(engines).length * LINE + GAP;
  }
  const size = `width="${WIDTH}" height="${top - GAP}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#1d2433">
<title>Tandem beside its peers. Shorter bars are better.</title>
<rect ${size} fill="#fff"/>
${shapes.join("\n")}
</svg>
`;
}
