// Draws the TM1637's four digits from their segment bits.

const DIGIT_X = [14, 115, 223, 324];
const [WIDTH, HEIGHT, HALF_STROKE, GAP] = [62, 118, 7.5, 2];

// Segments a to g, each from one corner of the figure 8 to another.
const SEGMENTS = [
  [0, 0, 1, 0], [1, 0, 1, 0.5], [1, 0.5, 1, 1], [0, 1, 1, 1],
  [0, 0.5, 0, 1], [0, 0, 0, 0.5], [0, 0.5, 1, 0.5],
];

function outline([x0, y0, x1, y1], left) {
  const length = (x1 - x0) * WIDTH + (y1 - y0) * HEIGHT;
  const [near, far] = [GAP + HALF_STROKE, length - GAP - HALF_STROKE];
  const corners = [
    [GAP, 0], [near, -HALF_STROKE], [far, -HALF_STROKE],
    [length - GAP, 0], [far, HALF_STROKE], [near, HALF_STROKE],
  ];
  const placed = corners
    .map(([along, across]) => (y0 === y1 ? [along, across] : [across, along]))
    .map(([x, y]) => `${left + x0 * WIDTH + x} ${y0 * HEIGHT + y}`);
  return `M${placed.join("L")}z`;
}

export class Digits {
  constructor(svg) {
    this.svg = svg;
    const add = (shape) => {
      const path = document.createElementNS(svg.namespaceURI, "path");
      path.setAttribute("class", "segment");
      path.setAttribute("transform", "translate(5 16) skewX(-5)");
      path.setAttribute("d", shape);
      return svg.appendChild(path);
    };
    this.paths = DIGIT_X.map((left) => SEGMENTS.map((segment) => add(outline(segment, left))));
    const dot = (y) => `M193 ${y}a7 7 0 1 0 14 0a7 7 0 1 0-14 0`;
    this.paths[1].push(add(dot(34) + dot(84))); // the colon is bit 7 of the second digit
  }

  draw(segments, brightness) {
    this.svg.style.setProperty("--brightness", Math.min(1, 0.55 + brightness * 0.075));
    this.paths.forEach((paths, digit) => {
      paths.forEach((path, bit) => path.classList.toggle("lit", Boolean((segments[digit] >> bit) & 1)));
    });
  }
}
