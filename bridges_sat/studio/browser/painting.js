// Painting a scene of drawing/scene.py, for `twins/raster.py`.

/** The rows of a PNG, each with its filter byte: RGB on paper, and else RGBA. Null if too large. */
export function paint(json) {
  const { width, height, scale, layers, paper, dash, baseline } = JSON.parse(json);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) return null;
  const pixels = (units) => Math.floor(units * scale + 0.501);

  const painters = {
    Boxes({ items, fill }) {
      context.fillStyle = fill;
      for (const [x1, y1, x2, y2] of items.map((span) => span.map(pixels))) {
        context.fillRect(x1, y1, x2 - x1, y2 - y1);
      }
    },
    Lines({ items, colour, width, dashed }) {
      const thick = Math.max(1, pixels(width));
      const onGrid = (units) => pixels(units - thick / scale / 2) + thick / 2;
      Object.assign(context, { strokeStyle: colour, lineWidth: thick });
      context.setLineDash(dashed ? [pixels(dash)] : []);
      for (const [x1, y1, x2, y2] of items) {
        const [xOf, yOf] = [x1 === x2 ? onGrid : pixels, y1 === y2 ? onGrid : pixels];
        context.stroke(new Path2D(`M${xOf(x1)} ${yOf(y1)}L${xOf(x2)} ${yOf(y2)}`));
      }
    },
    Discs({ items, fill, outline, radius, width }) {
      Object.assign(context, { fillStyle: fill, strokeStyle: outline, lineWidth: width * scale });
      context.setLineDash([]);
      for (const [x, y] of items) {
        context.beginPath();
        context.arc(pixels(x), pixels(y), radius * scale, 0, 2 * Math.PI);
        context.fill();
        if (width) context.stroke();
      }
    },
    Labels({ items, colour, size }) {
      const font = `${size * scale}px sans-serif`;
      Object.assign(context, { fillStyle: colour, font, textAlign: "center" });
      for (const [x, y, text] of items) {
        context.fillText(text, pixels(x), pixels(y) + baseline * size * scale);
      }
    },
  };

  if (paper) painters.Boxes({ items: [[0, 0, width / scale, height / scale]], fill: paper });
  for (const layer of layers) painters[layer.kind](layer);

  const channels = paper ? 3 : 4;
  const rows = new Uint8Array(height * (1 + channels * width));
  for (let y = 0, end = 0; y < height; y++) {
    const { data } = context.getImageData(0, y, width, 1);
    end++;
    for (let i = 0; i < data.length; i++) if (i % 4 < channels) rows[end++] = data[i];
  }
  return rows;
}
